package bio.egg.structure.compare;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.OtherResidue;
import bio.egg.structure.ResidueId;
import bio.egg.structure.Structure;
import java.util.List;

/** An amino acid or a nucleotide with all its heavy atoms. */
final class Residue {
  /** Its place among a structure's protein residues, which the nucleotides follow. */
  final int index;

  final ResidueId id;
  final String name;
  final char letter;
  final boolean nucleic;

  /** For each atom its number from {@link AtomNames}, and three coordinates. */
  final int[] atomNames;

  final float[] xyz;

  /** A protein residue, with the extra atoms that it has if it is modified. */
  Residue(Structure structure, int index, List<OtherResidue.Atom> extra) {
    AminoAcid acid = structure.aminoAcid(index);
    int start = structure.atomStart(index);
    int count = structure.atomEnd(index) - start;
    this.index = index;
    id = structure.residueId(index);
    name = acid.code();
    letter = acid.letter();
    nucleic = false;
    atomNames = new int[count + extra.size()];
    xyz = new float[3 * atomNames.length];
    for (int i = 0; i < count; i++) {
      int atom = start + i;
      int atomName = AtomNames.of(acid, structure.slot(atom));
      set(i, atomName, structure.x(atom), structure.y(atom), structure.z(atom));
    }
    for (int i = 0; i < extra.size(); i++) {
      OtherResidue.Atom atom = extra.get(i);
      set(count + i, AtomNames.ofExtra(atom.name()), atom.x(), atom.y(), atom.z());
    }
  }

  Residue(OtherResidue nucleotide, int index) {
    this.index = index;
    id = nucleotide.id();
    name = nucleotide.name();
    letter = base(nucleotide);
    nucleic = true;
    atomNames =
        nucleotide.atoms().stream().mapToInt(atom -> AtomNames.ofNucleotide(atom.name())).toArray();
    xyz = OtherResidue.coordinates(List.of(nucleotide));
  }

  private void set(int atom, int atomName, float x, float y, float z) {
    atomNames[atom] = atomName;
    xyz[3 * atom] = x;
    xyz[3 * atom + 1] = y;
    xyz[3 * atom + 2] = z;
  }

  /** A, C, G or T, which also stands for U. The atoms tell it for a modified base too. */
  private static char base(OtherResidue nucleotide) {
    if (nucleotide.atom("N9") != null) {
      return nucleotide.atom("O6") != null || nucleotide.atom("N2") != null ? 'G' : 'A';
    } else if (nucleotide.atom("N4") != null) {
      return 'C';
    } else if (nucleotide.atom("O4") != null) {
      return 'T';
    }
    String letters = nucleotide.name().replace('U', 'T').replaceAll("[^ACGT]", "");
    return letters.isEmpty() ? 'X' : letters.charAt(0);
  }

  /** The number and insertion code as one value. */
  long label() {
    return (long) id.number() << Character.SIZE | id.insertionCode();
  }
}
