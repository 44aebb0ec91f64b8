package bio.egg.structure.decoy;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import java.util.stream.IntStream;

/** Builds the atoms that a model lacks, so that a bare backbone can be scored like a full model. */
public final class SideChains {
  /** For a residue with no neighbour after it: the psi of an extended chain, in degrees. */
  private static final double LAST_PSI = 140;

  private SideChains() {}

  /**
   * Gives every residue that has N, CA and C all its heavy atoms. A side chain that lacks an atom
   * is built again from CB on, and packed among its neighbours. All other atoms stay where they
   * are. New atoms take their residue's B-factor. Ligands are kept, but are no obstacle. Nothing
   * depends on chance, or on where the structure lies.
   *
   * @return the structure itself if nothing can be added
   */
  public static Structure complete(Structure structure) {
    boolean[] built = new boolean[structure.residueCount()];
    if (IntStream.range(0, built.length).noneMatch(r -> canGrow(structure, r))) {
      return structure;
    }
    Structure whole =
        Residues.edited(
            structure,
            (r, atoms) -> {
              if (canGrow(structure, r)) {
                AminoAcid acid = structure.aminoAcid(r);
                if (atoms[Structure.O] == null) {
                  atoms[Structure.O] =
                      IdealGeometry.oxygen(
                          atoms,
                          structure.bondedToNext(r)
                              ? Residues.atoms(structure, r + 1)[Structure.N]
                              : IdealGeometry.nextNitrogen(atoms, LAST_PSI));
                }
                built[r] =
                    IntStream.range(Structure.CB, acid.atomCount())
                        .anyMatch(slot -> atoms[slot] == null);
                if (built[r]) {
                  Residues.clear(atoms, Structure.CB + 1, acid.atomCount());
                  IdealGeometry.addSideChain(acid, atoms);
                }
              }
            });
    float[] xyz = whole.coordinates();
    Repacking repacking = new Repacking(whole, xyz, PairPotential.kinds(whole), built);
    repacking.place();
    repacking.sweep(Repacking.Search.ALL_ROTAMERS);
    repacking.sweep(Repacking.Search.SAME_ROTAMER);
    return withRoomFor(structure, whole).withCoordinates(xyz);
  }

  /**
   * The structure with its names, B-factors and ligands, and the atoms that only {@code whole} has.
   */
  private static Structure withRoomFor(Structure structure, Structure whole) {
    StructureBuilder builder = Structure.builder().declaresPlddt(structure.declaresPlddt());
    for (int r = 0; r < structure.residueCount(); r++) {
      builder.chain(structure.chainName(structure.chainOf(r))).copyResidues(structure, r, r + 1);
      builder.bFactor(structure.bFactor(structure.representative(r)));
      for (int atom = whole.atomStart(r); atom < whole.atomEnd(r); atom++) {
        if (structure.atom(r, whole.slot(atom)) < 0) {
          builder.atom(whole.slot(atom), whole.x(atom), whole.y(atom), whole.z(atom));
        }
      }
    }
    structure.others().stream()
        .filter(other -> !other.kind().isAminoAcid())
        .forEach(other -> builder.chain(other.id().chain()).copyResidue(other));
    return builder.build();
  }

  private static boolean canGrow(Structure structure, int residue) {
    // A modified side chain may rightly lack some of its parent's atoms.
    boolean modified =
        !structure.residueName(residue).equals(structure.aminoAcid(residue).code())
            && structure.cb(residue) >= 0;
    return !modified
        && Residues.hasFrame(structure, residue)
        && !Residues.isWhole(structure, residue);
  }
}
