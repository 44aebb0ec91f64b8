package bio.egg.piscore.internal.measure;

import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import bio.egg.structure.UnscorableException;
import bio.egg.structure.decoy.SideChains;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Without side chains, every interface looks loose. So they are built where that can be done. */
public final class MissingAtoms {
  /**
   * Experimental structures lack some side chains too, and PISA and the training set take them as
   * they are.
   */
  private static final double TOLERATED_SHARE = 0.25;

  private MissingAtoms() {}

  /**
   * Returns the structure, with side chains packed if one of these chains lacks many.
   *
   * @throws UnscorableException if one of them has no backbone to build on
   */
  public static Structure restore(Structure structure, List<String> chains) {
    boolean bare = false;
    for (int chain = 0; chain < structure.chainCount(); chain++) {
      if (!chains.contains(structure.chainName(chain))) {
        continue;
      }
      if (count(structure, chain, r -> structure.n(r) < 0 || structure.c(r) < 0)
          > structure.chainLength(chain) / 2) {
        throw new UnscorableException(
            Status.INVALID,
            "chain "
                + structure.chainName(chain)
                + " is only a trace of CA atoms; build its backbone, or choose other chains with --chains");
      }
      bare |=
          count(structure, chain, r -> lacksSideChain(structure, r))
              > TOLERATED_SHARE * structure.chainLength(chain);
    }
    return bare ? SideChains.complete(structure) : structure;
  }

  private static boolean lacksSideChain(Structure structure, int residue) {
    return structure.atomEnd(residue) - structure.atomStart(residue)
        < structure.aminoAcid(residue).atomCount();
  }

  private static long count(Structure structure, int chain, IntPredicate residues) {
    return IntStream.range(structure.residueStart(chain), structure.residueEnd(chain))
        .filter(residues)
        .count();
  }
}
