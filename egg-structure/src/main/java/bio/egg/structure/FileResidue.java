package bio.egg.structure;

import bio.egg.structure.internal.math.Points;
import java.util.ArrayList;
import java.util.List;

/** Consecutive atoms of a file that belong to one residue, with what the file says of it. */
final class FileResidue extends ResidueDraft {
  /** A conformer whose CA lies further than this from the first's is of a loop that has moved. */
  private static final double SAME_BACKBONE = 1.5;

  private static final double PHOSPHATE_BOND = 2.4;

  /** The slots from CB on. */
  private static final int SIDE_CHAIN = -1 << Structure.CB;

  final long packedName;
  final Names.Meaning meaning;
  final String segment;
  final boolean hetero;

  /** How many TER records, or their like, came before. */
  final int part;

  /** The first alternate location seen, which is the one kept. */
  char alternate = ' ';

  /** The alternate location of its CA, or ? for a CA that has none but is partly occupied. */
  char backboneAlternate = ' ';

  /** Whether it has been put into a protein chain, and was no repeat or alternate. */
  boolean inChain;

  int hydrogens;

  /** Heavy atoms of later conformers, and repeated ones. */
  int dropped;

  private List<FileResidue> conformers = List.of();

  FileResidue(AtomRecord atom, Names.Meaning meaning, String name, int part) {
    super(meaning.acid(), name, kindOf(meaning), atom.chain, atom.number, atom.insertionCode);
    packedName = atom.residueName;
    this.meaning = meaning;
    segment = atom.segment;
    hetero = atom.hetero;
    this.part = part;
  }

  private static ResidueKind kindOf(Names.Meaning meaning) {
    return switch (meaning.kind()) {
      case STANDARD -> ResidueKind.AMINO_ACID;
      case MODIFIED -> ResidueKind.MODIFIED_AMINO_ACID;
      case NUCLEOTIDE -> ResidueKind.NUCLEOTIDE;
      case WATER, CAP, OTHER -> ResidueKind.LIGAND;
    };
  }

  /** The number and insertion code as one value. */
  long position() {
    return (long) number << 16 | insertionCode;
  }

  boolean samePlace(AtomRecord atom) {
    return number == atom.number
        && insertionCode == atom.insertionCode
        && chain.equals(atom.chain)
        && segment.equals(atom.segment);
  }

  boolean sameIds(FileResidue other) {
    return chain.equals(other.chain) && segment.equals(other.segment);
  }

  boolean isUnnamed() {
    return chain.isEmpty() && segment.isEmpty();
  }

  /** Whether it has OXT, which marks the end of a chain. */
  boolean isTerminal() {
    return has(acid.atomCount());
  }

  /** Whether it has all its amino acid's atoms; O may have a name that is not known. */
  boolean isComplete() {
    int all = (1 << acid.atomCount()) - 1;
    return ((present | 1 << Structure.O) & all) == all;
  }

  /** The slot of its CA, or failing that of its first atom. */
  int anchor() {
    return has(Structure.CA) ? Structure.CA : Integer.numberOfTrailingZeros(present);
  }

  /** The places of the anchors of some residues. */
  static float[] anchors(List<FileResidue> residues) {
    float[] points = new float[3 * residues.size()];
    for (int i = 0; i < residues.size(); i++) {
      System.arraycopy(residues.get(i).xyz, 3 * residues.get(i).anchor(), points, 3 * i, 3);
    }
    return points;
  }

  double distanceTo(FileResidue other) {
    return Math.sqrt(Points.distanceSquared(xyz, anchor(), other.xyz, other.anchor()));
  }

  /** Where the atoms of a later alternate location are gathered. */
  FileResidue conformer(AtomRecord atom) {
    for (FileResidue conformer : conformers) {
      if (conformer.alternate == atom.alternate) {
        return conformer;
      }
    }
    FileResidue conformer = new FileResidue(atom, meaning, name, part);
    conformer.alternate = atom.alternate;
    conformers = new ArrayList<>(conformers);
    conformers.add(conformer);
    return conformer;
  }

  /** Takes from later conformers the atoms that the first lacks. */
  void mergeConformers() {
    for (FileResidue later : conformers) {
      boolean near =
          !has(Structure.CA) || !later.has(Structure.CA) || distanceTo(later) < SAME_BACKBONE;
      int lacking = near ? later.present & ~present : 0;
      // A side chain that is half one conformer's and half another's would have broken bonds.
      int sideChain = later.present & SIDE_CHAIN;
      boolean replaces = (lacking & sideChain) != 0 && (present & SIDE_CHAIN & ~sideChain) == 0;
      dropped += later.atomCount() - Integer.bitCount(lacking);
      take(later, replaces ? lacking | sideChain : lacking);
    }
    conformers = List.of();
  }

  /** Takes from a second listing of this residue the atoms that the first lacks. */
  void absorb(FileResidue again) {
    int before = atomCount();
    if (again.acid == acid && again.position() == position()) {
      take(again, again.present & ~present);
      if (kind.isAminoAcid() && others.isEmpty()) {
        others = again.others;
      }
    }
    hydrogens += again.hydrogens;
    dropped += again.dropped + again.atomCount() - (atomCount() - before);
  }

  private void take(FileResidue from, int slots) {
    for (int rest = slots; rest != 0; rest &= rest - 1) {
      int slot = Integer.numberOfTrailingZeros(rest);
      set(
          slot,
          from.xyz[3 * slot],
          from.xyz[3 * slot + 1],
          from.xyz[3 * slot + 2],
          from.bFactor(slot));
    }
  }

  /** Fills the backbone's slots of an unknown residue with a CA, until it is settled. */
  void findBackbone() {
    OtherResidue.Atom alpha = OtherResidue.find(others, "CA");
    if (alpha != null) {
      for (OtherResidue.Atom atom : others) {
        int slot = acid.slot(atom.name());
        if (slot >= 0 && !has(slot)) {
          set(slot, atom.x(), atom.y(), atom.z(), atom.bFactor());
        }
      }
      centralAtom = others.indexOf(alpha);
    }
  }

  /** Settles whether a residue with a backbone is part of a protein, or a ligand. */
  void settle(boolean inProtein) {
    if (inProtein && !kind.isAminoAcid()) {
      kind = ResidueKind.MODIFIED_AMINO_ACID;
      others.removeIf(atom -> acid.slot(atom.name()) >= 0);
    } else if (!inProtein) {
      for (int rest = kind.isAminoAcid() ? present : 0; rest != 0; rest &= rest - 1) {
        int slot = Integer.numberOfTrailingZeros(rest);
        String atom = Names.atomName(name, acid, slot);
        add(
            new OtherResidue.Atom(
                atom,
                Elements.guess(atom, name),
                xyz[3 * slot],
                xyz[3 * slot + 1],
                xyz[3 * slot + 2],
                bFactor(slot)));
      }
      present = 0;
      kind = ResidueKind.LIGAND;
    }
  }

  /** Whether this residue's O3' is bonded to the next one's P. */
  boolean phosphateTo(FileResidue next) {
    OtherResidue.Atom oxygen = OtherResidue.find(others, "O3'");
    OtherResidue.Atom phosphorus = OtherResidue.find(next.others, "P");
    return oxygen != null
        && phosphorus != null
        && oxygen.distanceSquared(phosphorus) < PHOSPHATE_BOND * PHOSPHATE_BOND;
  }
}
