package bio.egg.structure;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a file's atoms into residues, and those into models. All formats come through here, so
 * they share one set of rules.
 */
final class ModelCollector {
  /** Files mark the less certain of two overlapping chains by an occupancy of about a half. */
  private static final double PARTLY_OCCUPIED = 0.75;

  private record Place(String chain, String segment, int number, char insertionCode) {}

  private final String source;
  private final ModelJoiner joiner;
  private final Map<Long, String> texts = new HashMap<>();
  private final Map<Place, FileResidue> withAlternates = new HashMap<>();
  private List<FileResidue> residues = new ArrayList<>();
  private @Nullable FileResidue current;
  private @Nullable StructureException damage;
  private ToIntFunction<String> statedLength = chain -> 0;
  private boolean dataBlock;
  private int nextSlot;
  private int part;
  private int waters;
  private int atoms;
  private int models;

  ModelCollector(String source, Structures.ModelAction action, int limit) {
    this.source = source;
    joiner = new ModelJoiner(source, action, limit);
  }

  /** Whether the receiver wants more models. */
  boolean wanted() {
    return joiner.wanted();
  }

  /** Takes the length of each chain's sequence as the file states it, or 0. */
  void stateLengths(ToIntFunction<String> lengths) {
    statedLength = lengths;
  }

  void declarePlddt(boolean declared) {
    joiner.declarePlddt(declared);
  }

  /** Whether this atom's residue is the one that the current model began with. */
  boolean startsAgain(AtomRecord atom) {
    return !residues.isEmpty() && residues.get(0).samePlace(atom);
  }

  /** The current model's residues so far, without water. */
  List<FileResidue> residues() {
    return residues;
  }

  void add(AtomRecord atom) throws StructureException {
    FileResidue residue = current != null && current.samePlace(atom) ? current : null;
    if (atom.alternate != ' ') {
      FileResidue first = residue == null ? withAlternates.get(place(atom)) : residue;
      if (first != null && first.alternate != ' ' && first.alternate != atom.alternate) {
        if (first.packedName == atom.residueName) {
          put(atom, first.conformer(atom), slot(atom, first));
        } else {
          first.dropped++;
        }
        return;
      }
    }
    if (residue == null || residue.packedName != atom.residueName) {
      residue = start(atom);
    }
    int slot = slot(atom, residue);
    if (slot >= 0 && residue.has(slot) && atom.alternate == ' ') {
      // A repeated atom, or the next residue under the same number: the bonds will tell.
      residue = start(atom);
    }
    if (atom.alternate != ' ' && residue.alternate == ' ') {
      residue.alternate = atom.alternate;
      if (residue.meaning.kind() != Names.Kind.WATER) {
        withAlternates.put(place(atom), residue);
      }
    }
    if (atom.atomName == Names.CA) {
      boolean partly = atom.occupancy > 0 && atom.occupancy < PARTLY_OCCUPIED;
      residue.backboneAlternate = atom.alternate == ' ' && partly ? '?' : atom.alternate;
    }
    put(atom, residue, slot);
  }

  private static Place place(AtomRecord atom) {
    return new Place(atom.chain, atom.segment, atom.number, atom.insertionCode);
  }

  private int slot(AtomRecord atom, FileResidue residue) {
    return residue.kind.isAminoAcid() ? Names.slot(residue.meaning, atom.atomName, nextSlot) : -1;
  }

  private void put(AtomRecord atom, FileResidue residue, int slot) throws StructureException {
    if (slot >= 0 && !residue.has(slot)) {
      residue.set(slot, atom.x, atom.y, atom.z, atom.bFactor);
      nextSlot = slot + 1;
      atoms++;
    } else if (slot >= 0) {
      residue.dropped++;
    } else if (residue.kind.isAminoAcid() && Names.isHydrogen(atom.atomName)) {
      residue.hydrogens++;
    } else if (residue.meaning.kind() != Names.Kind.WATER) {
      String name = text(atom.atomName);
      String element = Elements.of(text(atom.element), name, residue.name);
      if (Elements.isHydrogen(element)) {
        residue.hydrogens++;
      } else {
        residue.add(new OtherResidue.Atom(name, element, atom.x, atom.y, atom.z, atom.bFactor));
        atoms++;
      }
    }
    if (atoms > Structures.MAX_ATOMS || residues.size() > Structures.MAX_RESIDUES) {
      throw fault(
          Status.TOO_LARGE,
          "more than %d atoms or %d residues in one model"
              .formatted(Structures.MAX_ATOMS, Structures.MAX_RESIDUES));
    }
  }

  private FileResidue start(AtomRecord atom) {
    Names.Meaning meaning = Names.residue(atom.residueName);
    String name =
        meaning.kind() == Names.Kind.STANDARD ? meaning.acid().code() : text(atom.residueName);
    FileResidue residue = new FileResidue(atom, meaning, name, part);
    if (meaning.kind() == Names.Kind.WATER) {
      waters++;
    } else {
      residues.add(residue);
    }
    current = residue;
    nextSlot = 0;
    return residue;
  }

  /** Old files have a star where newer ones have a prime. */
  private String text(long name) {
    String text = texts.get(name);
    if (text == null) {
      text = Names.unpack(name).replace('*', '\'');
      texts.put(name, text);
    }
    return text;
  }

  /** Notes a TER record or its like. */
  void endChain() {
    current = null;
    part++;
  }

  /** Fails the current model, and no other. Its first fault is the one that is told. */
  void spoil(StructureException fault) {
    damage = damage == null ? fault : damage;
  }

  /** Fails the model in which the file was cut, or all of a file that has shown only one. */
  void cutOff(StructureException fault) throws StructureException {
    if (models + (hasModel() ? 1 : 0) <= 1) {
      throw damage == null ? fault : damage;
    }
    spoil(fault);
  }

  /**
   * Whether the atoms stop within a residue, though all residues before it are complete. One that
   * has only its N, or nothing beyond CB, is how experimental chains often end.
   */
  boolean stopsWithinResidue() {
    FileResidue last = current;
    return last != null
        && last.kind == ResidueKind.AMINO_ACID
        && !last.isComplete()
        && last.atomCount() != 1
        && last.atomCount() != Structure.CB + 1
        && Integer.bitCount(last.present + 1) == 1
        && residues.size() > 1
        && residues.stream()
            .allMatch(r -> r.equals(last) || !r.kind.isAminoAcid() || r.isComplete());
  }

  /** Whether the current model has begun. */
  boolean hasModel() {
    return !residues.isEmpty() || waters > 0 || damage != null;
  }

  boolean hasEndedModel() {
    return models > 0;
  }

  /** Ends the model of the data block before, if that has one. */
  void startDataBlock() throws StructureException {
    dataBlock = hasModel() || dataBlock;
    endModel();
  }

  /** Hands over the model read so far, if it has begun. */
  void endModel() throws StructureException {
    if (!hasModel()) {
      return;
    }
    models++;
    ModelDraft model = new ModelDraft(residues, waters, statedLength);
    if (model.chains.size() > Structures.MAX_CHAINS) {
      throw fault(Status.TOO_LARGE, "more than " + Structures.MAX_CHAINS + " chains");
    }
    if (damage == null && model.isCoarseGrained()) {
      spoil(
          fault(
              Status.NO_PROTEIN,
              "model "
                  + models
                  + " is coarse-grained: it has beads (BB, SC1) for atoms; convert it to all atoms first"));
    }
    model.damage = damage;
    residues = new ArrayList<>();
    withAlternates.clear();
    current = null;
    damage = null;
    waters = 0;
    atoms = 0;
    joiner.add(model, dataBlock);
  }

  /** Ends the file. */
  void finish() throws StructureException {
    if (wanted()) {
      endModel();
      if (models == 0) {
        throw fault(Status.NOT_A_STRUCTURE, "no atoms in PDB, mmCIF or BinaryCIF format");
      }
      joiner.finish();
    }
  }

  StructureException fault(Status status, String cause) {
    return new StructureException(status, source + ": " + cause);
  }

  /** A fault at a place in the file, such as "line 12". */
  StructureException fault(Status status, String place, String cause) {
    return new StructureException(status, source + ", " + place + ": " + cause);
  }
}
