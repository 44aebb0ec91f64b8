import bio.egg.piscore.PiScorer;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.Structures;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Times PI-score on one warm thread, in CPU time and without reading: first on all files but the
 * last, then on ever longer rows of copies of the last, which do not touch each other.
 */
public class InterfaceTimes {
  public static void main(String[] args) throws Exception {
    PiScorer scorer = PiScorer.load();
    List<Structure> structures = new ArrayList<>();
    for (String file : args) {
      structures.add(Structures.read(Path.of(file)));
    }
    Structure assembly = structures.remove(structures.size() - 1);
    structures.forEach(scorer::score);
    double[] times = structures.stream().mapToDouble(s -> time(scorer, s)[0]).sorted().toArray();
    System.out.printf(
        "%d complexes: median %.0f ms, mean %.0f, 90%% under %.0f%n",
        times.length,
        times[times.length / 2],
        Arrays.stream(times).average().orElseThrow(),
        times[times.length * 9 / 10]);
    for (int copies = 1; copies <= 16; copies *= 4) {
      Structure row = repeat(assembly, copies);
      double[] result = time(scorer, row);
      System.out.printf(
          "%d chains, %d atoms, %.0f interfaces: %.0f ms%n",
          row.chainCount(), row.atomCount(), result[1], result[0]);
    }
  }

  private static double[] time(PiScorer scorer, Structure structure) {
    long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    int interfaces = scorer.score(structure).size();
    long end = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    return new double[] {(end - start) / 1e6, interfaces};
  }

  private static Structure repeat(Structure one, int copies) {
    StructureBuilder builder = Structure.builder();
    for (int copy = 0; copy < copies; copy++) {
      for (int chain = 0; chain < one.chainCount(); chain++) {
        builder
            .chain(one.chainName(chain) + "-" + copy)
            .copyResidues(one, one.residueStart(chain), one.residueEnd(chain));
      }
    }
    Structure all = builder.build();
    float[] xyz = all.coordinates();
    for (int atom = 0; atom < all.atomCount(); atom++) {
      xyz[3 * atom] += 400 * (atom / one.atomCount());
    }
    return all.withCoordinates(xyz);
  }
}
