package bio.egg.structure.decoy;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.NeighborSearch;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.internal.math.Vec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Disordered ends of chains, drawn as loose coils the way predictors draw them. */
final class Tails {
  /** Amino acids, each about as often as in disordered regions. */
  private static final String DISORDERED = "SSSSGGGEEEPPPAAAKKKDDQQTTRRLLNVHMIFY";

  /** Pairs of phi and psi in degrees: mostly polyproline II and extended, sometimes helical. */
  private static final double[][] BASINS = {
    {-70, 145}, {-70, 145}, {-85, 120}, {-120, 135}, {-100, 110}, {-68, -35}
  };

  private static final double SPREAD = 14;
  private static final double CLEARANCE = 4.5;
  private static final int TRIALS = 12;
  private static final int SHORTEST_CHAIN = 30;

  private Tails() {}

  /** Adds 8 to 60 residues, which no reference has, to one end of a chain. */
  static Structure added(Structure structure, Random random) {
    int chain = structure.chainOf(random.nextInt(structure.residueCount()));
    List<AminoAcid> acids =
        random
            .ints(
                Math.min(structure.chainLength(chain) / 2, random.nextInt(8, 61)),
                0,
                DISORDERED.length())
            .mapToObj(i -> AminoAcid.ofLetter(DISORDERED.charAt(i)))
            .toList();
    return grown(structure, chain, random.nextBoolean() ? 1 : -1, acids, random);
  }

  /** Turns up to a third of a chain, at one end, into a coil. */
  static Structure unravelled(Structure structure, Random random) {
    int chain = structure.chainOf(random.nextInt(structure.residueCount()));
    int length = structure.chainLength(chain);
    if (length < SHORTEST_CHAIN) {
      return structure;
    }
    int count = random.nextInt(6, Math.min(70, length / 3));
    int step = random.nextBoolean() ? 1 : -1;
    int first =
        step > 0 ? structure.residueEnd(chain) - count : structure.residueStart(chain) + count - 1;
    Structure stump =
        Residues.edited(
            structure,
            (r, atoms) -> {
              if (structure.chainOf(r) == chain && (r - first) * step >= 0) {
                Residues.clear(atoms, 0, atoms.length);
              }
            });
    return grown(
        stump,
        chain,
        step,
        IntStream.range(0, count).mapToObj(i -> structure.aminoAcid(first + i * step)).toList(),
        random);
  }

  /** Grows residues outwards: from the chain's last residue if the step is 1, its first if -1. */
  private static Structure grown(
      Structure structure, int chain, int step, List<AminoAcid> acids, Random random) {
    int root = step > 0 ? structure.residueEnd(chain) - 1 : structure.residueStart(chain);
    if (!Residues.hasFrame(structure, root)) {
      return structure;
    }
    List<Vec[]> coil = coil(structure, root, step, acids, random);
    StructureBuilder builder = Structure.builder();
    for (int r = 0; r < structure.residueCount(); r++) {
      builder.chain(structure.chainName(structure.chainOf(r)));
      if (r != root) {
        builder.copyResidues(structure, r, r + 1);
        continue;
      }
      for (int offset = Math.min(0, step * acids.size());
          offset <= Math.max(0, step * acids.size());
          offset++) {
        int depth = Math.abs(offset);
        builder.residue(
            depth == 0 ? structure.aminoAcid(r) : acids.get(depth - 1),
            structure.residueNumber(r) + offset,
            depth == 0 ? structure.insertionCode(r) : ' ');
        // The root too keeps only N, CA and C, since its oxygen may have to turn.
        Residues.add(builder, Arrays.copyOf(coil.get(depth), Structure.O));
      }
    }
    return SideChains.complete(builder.build());
  }

  /** The backbone of the root, and of each residue beyond it. */
  private static List<Vec[]> coil(
      Structure structure, int root, int step, List<AminoAcid> acids, Random random) {
    NeighborSearch search = NeighborSearch.of(structure, CLEARANCE);
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    List<Vec[]> coil = new ArrayList<>();
    coil.add(Residues.atoms(structure, root));
    double[] lastTorsions = torsions(structure.aminoAcid(root), random);
    for (AminoAcid acid : acids) {
      Vec[] last = coil.get(coil.size() - 1);
      double[] torsions = torsions(acid, random);
      Vec[] best = last;
      long fewest = Long.MAX_VALUE;
      for (int trial = 0; trial < TRIALS && fewest > 0; trial++) {
        Vec[] next =
            step > 0
                ? IdealGeometry.after(last, lastTorsions[1], torsions[0])
                : IdealGeometry.before(last, lastTorsions[0], torsions[1]);
        Vec tip = next[step > 0 ? Structure.C : Structure.N];
        long clashes =
            search.find((float) tip.x(), (float) tip.y(), (float) tip.z(), hits)
                + coil.stream()
                    .limit(coil.size() - 1)
                    .filter(other -> other[Structure.CA].minus(tip).length() < CLEARANCE)
                    .count();
        if (clashes < fewest) {
          fewest = clashes;
          best = next;
        }
        if (clashes > 0) {
          lastTorsions = torsions(AminoAcid.ALA, random);
          torsions = torsions(acid, random);
        }
      }
      coil.add(best);
      lastTorsions = torsions;
    }
    return coil;
  }

  private static double[] torsions(AminoAcid acid, Random random) {
    double[] basin = BASINS[acid == AminoAcid.PRO ? 0 : random.nextInt(BASINS.length)];
    return new double[] {
      random.nextGaussian(basin[0], SPREAD), random.nextGaussian(basin[1], SPREAD)
    };
  }
}
