import bio.egg.assess.Egg;
import bio.egg.assess.Screen;
import bio.egg.assess.internal.evidence.Spread;
import bio.egg.assess.internal.pool.Candidate;
import bio.egg.assess.internal.pool.Outline;
import bio.egg.assess.internal.read.Result;
import bio.egg.structure.AminoAcid;
import bio.egg.structure.Evidence;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.Structures;
import bio.egg.structure.compare.Score;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Times all of ranking but the scoring, on made-up poses with made-up estimates. Each target has
 * another sequence in its last chain. Usage: LargePools COMPLEX TARGETS MODELS_OF_EACH
 */
public class LargePools {
  public static void main(String[] args) throws Exception {
    Structure complex = Structures.read(Path.of(args[0]));
    SplittableRandom random = new SplittableRandom(1);
    List<Result<Candidate>> results = new ArrayList<>();
    for (int target = 0; target < Integer.parseInt(args[1]); target++) {
      for (int model = 0; model < Integer.parseInt(args[2]); model++) {
        String name = "target" + target + "/model" + model;
        List<Double> belief = Collections.nCopies(1 + Spread.PROBABILITIES.size(), random.nextDouble());
        Map<Score, List<Double>> scores = Map.of(Score.TM_SCORE, new ArrayList<>(belief), Score.QS_BEST, new ArrayList<>(belief));
        Outline outline = Outline.of(pose(complex, new SplittableRandom(target), random));
        results.add(new Result<>(name, 1, new Candidate(name, 1, scores, Set.of(Evidence.STRUCTURE), "", Map.of(), 1, null, outline), null));
      }
    }
    Egg egg = Egg.load();
    long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    Screen screen = Screen.with(egg).rank(results);
    double seconds = 1e-9 * (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start);
    System.out.printf("%d models of %d residues in %d pools: %.1f s%n", results.size(), complex.residueCount(), screen.rankings().size(), seconds);
  }

  /** The CA atoms, with the last chain turned about its first atom. */
  private static Structure pose(Structure complex, SplittableRandom sequence, SplittableRandom random) {
    int last = complex.chainCount() - 1;
    int pivot = complex.chainAtomStart(last);
    double[] axis = {random.nextGaussian(), random.nextGaussian(), random.nextGaussian()};
    RigidMotion turn = RigidMotion.rotation(axis, random.nextDouble(2), new double[] {complex.x(pivot), complex.y(pivot), complex.z(pivot)});
    StructureBuilder builder = Structure.builder();
    for (int residue = 0; residue < complex.residueCount(); residue++) {
      boolean moved = complex.chainOf(residue) == last;
      int atom = complex.ca(residue);
      double[] place = (moved ? turn : RigidMotion.IDENTITY).apply(new double[] {complex.x(atom), complex.y(atom), complex.z(atom)});
      builder.chain(complex.chainName(complex.chainOf(residue)))
          .residue(moved ? AminoAcid.values()[sequence.nextInt(20)] : complex.aminoAcid(residue), residue)
          .atom("CA", place[0], place[1], place[2]);
    }
    return builder.build();
  }
}
