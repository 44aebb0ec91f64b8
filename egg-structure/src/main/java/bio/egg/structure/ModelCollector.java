package bio.egg.structure;

import bio.egg.structure.Names.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a file's atoms into structures, one for each model. All formats come through here, so they
 * share one set of rules for what is protein and which conformer is kept.
 */
final class ModelCollector {
  /** Takes a finished model, and says whether to read on. */
  @FunctionalInterface
  interface Receiver {
    boolean accept(Structure model) throws StructureException;
  }

  private final String source;
  private final Receiver receiver;
  private final List<FileResidue> residues = new ArrayList<>();
  private @Nullable FileResidue current;
  private float[] foreign = new float[0];
  private int foreignAtoms;
  private int nextSlot;
  private int part;
  private int waters;
  private int nucleotides;
  private int ligands;
  private int atoms;
  private int models;
  private boolean wanted = true;

  ModelCollector(String source, Receiver receiver) {
    this.source = source;
    this.receiver = receiver;
  }

  /** Whether the receiver wants more models. */
  boolean wanted() {
    return wanted;
  }

  /** Whether this atom's residue is the one that the current model began with. */
  boolean startsAgain(AtomRecord atom) {
    return !residues.isEmpty() && residues.get(0).samePlace(atom);
  }

  void add(AtomRecord atom) throws StructureException {
    FileResidue residue = current;
    boolean samePlace = residue != null && residue.samePlace(atom);
    if (residue != null && samePlace && atom.alternate != ' ' && residue.alternate != ' ') {
      if (atom.alternate != residue.alternate) {
        residue.otherAtoms++;
        return;
      }
    }
    if (residue == null || !samePlace || residue.name != atom.residueName) {
      residue = start(atom);
    }
    int slot = Names.slot(residue.acid, atom.atomName, nextSlot);
    if (slot >= 0 && residue.has(slot) && atom.alternate == ' ' && residue.kind != Kind.OTHER) {
      // A repeated atom, or the next residue under the same number: the bonds will tell.
      residue = start(atom);
    }
    if (atom.alternate != ' ') {
      residue.alternate = atom.alternate;
    }
    if ((residue.kind == Kind.NUCLEOTIDE || residue.kind == Kind.OTHER)
        && !Names.isHydrogen(atom.atomName)) {
      addForeign(residue, atom);
    }
    if (slot >= 0 && !residue.has(slot)) {
      residue.set(slot, atom.x, atom.y, atom.z);
      nextSlot = slot + 1;
      atoms++;
    } else if (Names.isHydrogen(atom.atomName)) {
      residue.hydrogens++;
    } else {
      residue.otherAtoms++;
    }
  }

  private void addForeign(FileResidue residue, AtomRecord atom) {
    if (foreignAtoms == Bridges.MAX_ATOMS) {
      return;
    }
    if (3 * foreignAtoms == foreign.length) {
      foreign = Arrays.copyOf(foreign, 2 * foreign.length + 300);
    }
    foreign[3 * foreignAtoms] = atom.x;
    foreign[3 * foreignAtoms + 1] = atom.y;
    foreign[3 * foreignAtoms + 2] = atom.z;
    residue.foreignEnd = ++foreignAtoms;
  }

  /** The foreign atoms, less those of unknown residues that proved to be protein. */
  private float[] leftOutAtoms(List<FileResidue> protein) {
    BitSet outside = new BitSet();
    outside.set(0, foreignAtoms);
    protein.forEach(residue -> outside.clear(residue.foreignStart, residue.foreignEnd));
    return Points.gather(foreign, outside.stream().toArray());
  }

  /** Notes a TER record or its like. */
  void endChain() throws StructureException {
    closeResidue();
    part++;
  }

  /** Hands over the model read so far, if it has any atoms. */
  void endModel() throws StructureException {
    closeResidue();
    if (residues.isEmpty() && waters + nucleotides + ligands == 0) {
      return;
    }
    List<FileResidue> protein = protein();
    models++;
    if (protein.isEmpty()) {
      throw fault(
          Status.NO_PROTEIN,
          "model %d has no protein, only %d nucleotides, %d ligands and %d waters"
              .formatted(models, nucleotides, ligands, waters));
    }
    ChainSorter chains = new ChainSorter(protein);
    if (chains.residues().size() > Structures.MAX_CHAINS) {
      throw fault(Status.TOO_LARGE, "more than " + Structures.MAX_CHAINS + " chains");
    }
    Structure model =
        new Structure(chains.names(), chains.residues(), leftOut(chains), leftOutAtoms(protein));
    foreignAtoms = 0;
    residues.clear();
    waters = 0;
    nucleotides = 0;
    ligands = 0;
    atoms = 0;
    wanted = receiver.accept(model);
  }

  /** Ends the file. */
  void finish() throws StructureException {
    if (wanted) {
      endModel();
    }
    if (models == 0) {
      throw fault(Status.NOT_A_STRUCTURE, "no atoms in PDB, mmCIF or BinaryCIF format");
    }
  }

  StructureException fault(Status status, String cause) {
    return new StructureException(status, source + ": " + cause);
  }

  /** A fault at a place in the file, such as "line 12". */
  StructureException fault(Status status, String place, String cause) {
    return new StructureException(status, source + ", " + place + ": " + cause);
  }

  private FileResidue start(AtomRecord atom) throws StructureException {
    closeResidue();
    FileResidue residue = new FileResidue(atom, Names.residue(atom.residueName), part);
    residue.foreignStart = foreignAtoms;
    residue.foreignEnd = foreignAtoms;
    current = residue;
    nextSlot = 0;
    return residue;
  }

  private void closeResidue() throws StructureException {
    FileResidue residue = current;
    current = null;
    if (residue == null) {
      return;
    }
    FileResidue last = residues.isEmpty() ? null : residues.get(residues.size() - 1);
    if (residue.kind == Kind.WATER || residue.kind == Kind.NUCLEOTIDE) {
      waters += residue.kind == Kind.WATER ? 1 : 0;
      nucleotides += residue.kind == Kind.NUCLEOTIDE ? 1 : 0;
      atoms -= Integer.bitCount(residue.present);
    } else if (residue.kind == Kind.OTHER && !residue.has(Structure.CA)) {
      ligands++;
      atoms -= Integer.bitCount(residue.present);
    } else if (last != null
        && (residue.present == 0
            || (last.samePlace(residue) && last.part == part && !last.bondedTo(residue)))) {
      last.absorb(residue);
    } else if (residue.present != 0) {
      residues.add(residue);
    }
    if (atoms > Structures.MAX_ATOMS || residues.size() > Structures.MAX_RESIDUES) {
      throw fault(
          Status.TOO_LARGE,
          "more than %d atoms or %d residues in one model"
              .formatted(Structures.MAX_ATOMS, Structures.MAX_RESIDUES));
    }
  }

  /** Leaves out free amino acids, and ligands that happen to have an atom named CA. */
  private List<FileResidue> protein() {
    List<FileResidue> protein = new ArrayList<>(residues.size());
    for (int i = 0; i < residues.size(); i++) {
      FileResidue residue = residues.get(i);
      boolean trusted = residue.kind != Kind.OTHER && !residue.hetero;
      if (trusted || linked(i - 1) || linked(i)) {
        protein.add(residue);
      } else {
        ligands++;
      }
    }
    return protein;
  }

  /** Whether a residue and the next are bonded, or are known amino acids numbered in a row. */
  private boolean linked(int index) {
    if (index < 0 || index + 1 >= residues.size()) {
      return false;
    }
    FileResidue first = residues.get(index);
    FileResidue second = residues.get(index + 1);
    boolean modified = first.kind == Kind.MODIFIED || second.kind == Kind.MODIFIED;
    return first.bondedTo(second)
        || (modified
            && first.kind != Kind.OTHER
            && second.kind != Kind.OTHER
            && first.part == second.part
            && first.chain.equals(second.chain)
            && first.number + 1 == second.number);
  }

  private LeftOut leftOut(ChainSorter chains) {
    int hydrogens = 0;
    int others = 0;
    for (List<FileResidue> chain : chains.residues()) {
      for (FileResidue residue : chain) {
        hydrogens += residue.hydrogens;
        others += residue.otherAtoms;
      }
    }
    return new LeftOut(hydrogens, others, waters, nucleotides, ligands);
  }
}
