package bio.egg.structure;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Heavy atoms that are not among a structure's protein atoms: a nucleotide, a ligand, or the atoms
 * that a modified amino acid has beyond its parent's.
 *
 * @param id its chain is a protein chain's name if the file gives both the same chain id
 * @param name such as DA, HEM or SEP
 * @param proteinResidue the protein residue that the atoms belong to; -1 for a nucleotide or ligand
 * @param atoms in the file's order
 */
public record OtherResidue(
    ResidueId id, String name, ResidueKind kind, int proteinResidue, List<Atom> atoms) {
  /**
   * A heavy atom.
   *
   * @param element its symbol in upper case, such as P or ZN
   */
  public record Atom(String name, String element, float x, float y, float z, float bFactor) {
    /** Checks the coordinates. */
    public Atom {
      Structure.checkCoordinate(x);
      Structure.checkCoordinate(y);
      Structure.checkCoordinate(z);
    }

    Atom moved(RigidMotion by) {
      return new Atom(
          name,
          element,
          (float) by.x(x, y, z),
          (float) by.y(x, y, z),
          (float) by.z(x, y, z),
          bFactor);
    }

    float distanceSquared(Atom to) {
      return (x - to.x) * (x - to.x) + (y - to.y) * (y - to.y) + (z - to.z) * (z - to.z);
    }
  }

  /** Copies the list of atoms. */
  public OtherResidue {
    atoms = List.copyOf(atoms);
  }

  /** The first atom of this name, such as C1', or null. */
  public @Nullable Atom atom(String atomName) {
    return find(atoms, atomName);
  }

  /** The coordinates of the atoms of some residues, laid out as a structure's are. */
  public static float[] coordinates(List<OtherResidue> residues) {
    float[] xyz = new float[3 * residues.stream().mapToInt(residue -> residue.atoms.size()).sum()];
    int at = 0;
    for (OtherResidue residue : residues) {
      for (Atom atom : residue.atoms) {
        xyz[at++] = atom.x;
        xyz[at++] = atom.y;
        xyz[at++] = atom.z;
      }
    }
    return xyz;
  }

  static @Nullable Atom find(List<Atom> atoms, String name) {
    for (Atom atom : atoms) {
      if (atom.name.equals(name)) {
        return atom;
      }
    }
    return null;
  }

  OtherResidue moved(RigidMotion motion) {
    return new OtherResidue(
        id, name, kind, proteinResidue, atoms.stream().map(atom -> atom.moved(motion)).toList());
  }
}
