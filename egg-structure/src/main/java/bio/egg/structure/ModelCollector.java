package bio.egg.structure;

import bio.egg.structure.Names.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
  private final List<FileResidue> listed = new ArrayList<>();
  private final Map<Long, String> texts = new HashMap<>();
  private boolean declaresPlddt;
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
    if (residue == null || !samePlace || residue.packedName != atom.residueName) {
      residue = start(atom);
    }
    int slot =
        residue.kind.isAminoAcid() ? Names.slot(residue.meaning, atom.atomName, nextSlot) : -1;
    if (slot >= 0 && residue.has(slot) && atom.alternate == ' ') {
      // A repeated atom, or the next residue under the same number: the bonds will tell.
      residue = start(atom);
    }
    if (atom.alternate != ' ') {
      residue.alternate = atom.alternate;
    }
    if (slot >= 0 && !residue.has(slot)) {
      residue.set(slot, atom.x, atom.y, atom.z, atom.bFactor);
      nextSlot = slot + 1;
      atoms++;
    } else if (slot >= 0) {
      residue.otherAtoms++;
    } else if (residue.kind.isAminoAcid() && Names.isHydrogen(atom.atomName)) {
      residue.hydrogens++;
    } else if (residue.meaning.kind() != Kind.WATER) {
      String name = text(atom.atomName);
      String element = Elements.of(text(atom.element), name, residue.name);
      if (Elements.isHydrogen(element)) {
        residue.hydrogens++;
      } else {
        residue.add(new OtherResidue.Atom(name, element, atom.x, atom.y, atom.z, atom.bFactor));
        atoms++;
        checkSize();
      }
    }
  }

  /** Old files have a star where newer ones have a prime. */
  private String text(long name) {
    return texts.computeIfAbsent(name, packed -> Names.unpack(packed).replace('*', '\''));
  }

  void declarePlddt(boolean declared) {
    declaresPlddt = declared;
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
    List<String> names = chains.names();
    for (int chain = 0; chain < names.size(); chain++) {
      for (FileResidue residue : chains.residues().get(chain)) {
        residue.chainName = names.get(chain);
        residue.index = 0;
      }
    }
    listed.removeIf(residue -> residue.kind.isAminoAcid() && residue.index < 0);
    for (int i = 0; i < listed.size(); i++) {
      FileResidue residue = listed.get(i);
      if (!residue.kind.isAminoAcid() && residue.chain.isEmpty()) {
        residue.chainName = residue.segment.isEmpty() ? names.get(0) : residue.segment;
      }
      if (residue.kind == ResidueKind.LIGAND
          && ((i > 0 && listed.get(i - 1).phosphateTo(residue))
              || (i + 1 < listed.size() && residue.phosphateTo(listed.get(i + 1))))) {
        residue.kind = ResidueKind.MODIFIED_NUCLEOTIDE;
      }
    }
    Structure model = new Structure(chains.residues(), listed, leftOut(chains), declaresPlddt);
    listed.clear();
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
    Names.Meaning meaning = Names.residue(atom.residueName);
    String name = meaning.kind() == Kind.STANDARD ? meaning.acid().code() : text(atom.residueName);
    FileResidue residue = new FileResidue(atom, meaning, name, part);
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
    if (residue.meaning.kind() == Kind.OTHER) {
      residue.findBackbone();
    }
    if (residue.meaning.kind() == Kind.WATER) {
      waters++;
    } else if (!residue.kind.isAminoAcid() && !residue.has(Structure.CA)) {
      nucleotides += residue.kind.isNucleotide() ? 1 : 0;
      ligands += residue.kind.isNucleotide() ? 0 : 1;
      residue.present = 0;
      if (residue.atomCount() > 0) {
        listed.add(residue);
      }
    } else if (last != null
        && (residue.present == 0
            || (last.samePlace(residue) && last.part == part && !last.bondedTo(residue)))) {
      last.absorb(residue);
    } else if (residue.present != 0) {
      residues.add(residue);
      listed.add(residue);
    }
    checkSize();
  }

  private void checkSize() throws StructureException {
    if (atoms > Structures.MAX_ATOMS || listed.size() > Structures.MAX_RESIDUES) {
      throw fault(
          Status.TOO_LARGE,
          "more than %d atoms or %d residues in one model"
              .formatted(Structures.MAX_ATOMS, Structures.MAX_RESIDUES));
    }
  }

  /** Leaves out free amino acids, and ligands that happen to have an atom named CA. */
  private List<FileResidue> protein() {
    List<FileResidue> protein = new ArrayList<>(residues.size());
    BitSet kept = new BitSet();
    for (int i = 0; i < residues.size(); i++) {
      FileResidue residue = residues.get(i);
      kept.set(i, (residue.kind.isAminoAcid() && !residue.hetero) || linked(i - 1) || linked(i));
    }
    for (int i = 0; i < residues.size(); i++) {
      FileResidue residue = residues.get(i);
      if (!residue.kind.isAminoAcid()) {
        residue.settle(kept.get(i));
      } else if (!kept.get(i)) {
        residue.toLigand();
      }
      if (kept.get(i)) {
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
    boolean modified =
        first.meaning.kind() == Kind.MODIFIED || second.meaning.kind() == Kind.MODIFIED;
    return first.bondedTo(second)
        || (modified
            && first.meaning.kind() != Kind.OTHER
            && second.meaning.kind() != Kind.OTHER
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
        others += residue.otherAtoms + residue.others.size();
      }
    }
    return new LeftOut(hydrogens, others, waters, nucleotides, ligands);
  }
}
