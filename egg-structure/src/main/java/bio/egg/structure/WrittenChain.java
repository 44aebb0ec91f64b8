package bio.egg.structure;

import bio.egg.structure.OtherResidue.Atom;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;

/**
 * A polymer or one ligand, as it is written: what mmCIF calls an asym.
 *
 * @param label its label_asym_id, which no other has
 * @param name its chain's name, which a ligand may share with a protein
 * @param residues made when they are asked for
 */
record WrittenChain(String label, String name, Type type, List<OtherResidue> residues) {
  enum Type {
    PROTEIN,
    NUCLEIC_ACID,
    LIGAND
  }

  /** A structure's proteins, and then all else in the file's order. */
  static List<WrittenChain> of(Structure structure) {
    List<WrittenChain> chains = new ArrayList<>();
    List<OtherResidue> others =
        structure.others().stream().filter(r -> r.proteinResidue() < 0).toList();
    CopyNames labels = new CopyNames(structure.allChainNames());
    for (int chain = 0; chain < structure.chainCount(); chain++) {
      String name = structure.chainName(chain);
      chains.add(
          new WrittenChain(labels.next(name), name, Type.PROTEIN, protein(structure, chain)));
    }
    for (int start = 0, end; start < others.size(); start = end) {
      OtherResidue first = others.get(start);
      String name = first.id().chain();
      end = start + 1;
      while (end < others.size()
          && first.kind().isNucleotide()
          && others.get(end).kind().isNucleotide()
          && others.get(end).id().chain().equals(name)) {
        end++;
      }
      chains.add(
          new WrittenChain(
              labels.next(name),
              name,
              first.kind().isNucleotide() ? Type.NUCLEIC_ACID : Type.LIGAND,
              others.subList(start, end)));
    }
    return chains;
  }

  private static List<OtherResidue> protein(Structure structure, int chain) {
    return new AbstractList<>() {
      @Override
      public int size() {
        return structure.chainLength(chain);
      }

      @Override
      public OtherResidue get(int index) {
        return whole(structure, structure.residueStart(chain) + index);
      }
    };
  }

  /** An amino acid with all its atoms, under the names that its file gave them. */
  private static OtherResidue whole(Structure structure, int residue) {
    String name = structure.residueName(residue);
    List<Atom> atoms = new ArrayList<>();
    for (int atom = structure.atomStart(residue); atom < structure.atomEnd(residue); atom++) {
      String atomName = Names.atomName(name, structure.aminoAcid(residue), structure.slot(atom));
      String element = atomName.equals("SE") ? atomName : structure.element(atom).name();
      atoms.add(
          new Atom(
              atomName,
              element,
              structure.x(atom),
              structure.y(atom),
              structure.z(atom),
              structure.bFactor(atom)));
    }
    atoms.addAll(structure.extraAtoms(residue));
    return new OtherResidue(
        structure.residueId(residue), name, ResidueKind.AMINO_ACID, residue, atoms);
  }
}
