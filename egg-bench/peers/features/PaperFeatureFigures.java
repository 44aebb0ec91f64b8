import bio.egg.graph.feature.Blocks;
import bio.egg.graph.feature.EdgeRule;
import bio.egg.graph.feature.Features;
import bio.egg.graph.feature.SequenceNetwork.States;
import bio.egg.graph.feature.Statistics;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import bio.egg.structure.internal.energy.Potential;
import bio.egg.structure.internal.secondary.LocalStructure;
import bio.egg.structure.internal.secondary.Sov;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;

/**
 * The figures of docs/features.md that need no peer.
 *
 * <pre>
 * times STRUCTURE...   CPU time of each block
 * network NATIVE...    accuracy of the bundled sequence network
 * ranks TABLE          how often each potential puts a native above its wrong models
 * </pre>
 *
 * TABLE has the columns file, target, set and qs_best, and natives/TARGET.bcif.gz lies beside it.
 */
public class PaperFeatureFigures {
  public static void main(String[] args) throws Exception {
    List<Path> files = Arrays.stream(args).skip(1).map(Path::of).toList();
    switch (args[0]) {
      case "times" -> times(files);
      case "network" -> network(files);
      default -> ranks(files.get(0));
    }
  }

  static void times(List<Path> files) throws Exception {
    for (Path file : files) {
      Structure structure = Structures.read(file);
      System.out.printf("%d residues:", structure.residueCount());
      for (String name : Blocks.names()) {
        if (!List.of("profile", "rosetta", "psipred", "esm", "paper-full").contains(name)) {
          Features features = Features.of(new Features.Schema(EdgeRule.PAPER, List.of(name))).fit(List.of(structure));
          long best = Long.MAX_VALUE;
          for (int run = 0; run < 3 + 75_000 / structure.residueCount(); run++) {
            long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            features.graph(structure);
            long end = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            best = Math.min(best, end - start);
          }
          System.out.printf(" %s %.1f ms;", name, best / 1e6);
        }
      }
      System.out.println();
    }
  }

  static void network(List<Path> files) throws Exception {
    Set<String> seen = new HashSet<>();
    Map<String, Double> right = new TreeMap<>();
    double residues = 0;
    for (Path file : files) {
      LocalStructure local = LocalStructure.of(Structures.read(file));
      for (int chain = 0; chain < local.structure().chainCount(); chain++) {
        States found = States.of(local, chain);
        if (seen.add(found.sequence())) {
          States predicted = Statistics.bundled().network().predict(found.sequence());
          int n = found.sequence().length();
          residues += n;
          Map.of(
                  "Q3", Sov.q(found.secondary(), predicted.secondary()),
                  "Q2", Sov.q(found.exposure(), predicted.exposure()),
                  "Q3 of all C", Sov.q(found.secondary(), "C".repeat(n)),
                  "Q3 of all H", Sov.q(found.secondary(), "H".repeat(n)),
                  "Q2 of all b", Sov.q(found.exposure(), "b".repeat(n)))
              .forEach((name, share) -> right.merge(name, n * share, Double::sum));
        }
      }
    }
    System.out.println(seen.size() + " sequences");
    for (String name : right.keySet()) {
      System.out.printf("%s\t%.3f%n", name, right.get(name) / residues);
    }
  }

  /** A model is wrong under QS-best 0.3. Targets count equally, and a tie counts half. */
  static void ranks(Path table) throws Exception {
    Map<String, Map<String, List<Path>>> wrong = new TreeMap<>();
    List<String[]> rows = Files.readAllLines(table).stream().map(row -> row.split("\t")).toList();
    List<String> header = List.of(rows.get(0));
    for (String[] row : rows.subList(1, rows.size())) {
      String set = row[header.indexOf("set")];
      Path truth = table.resolveSibling("natives/" + row[header.indexOf("target")] + ".bcif.gz");
      if (Double.parseDouble(row[header.indexOf("qs_best")]) < 0.3
          && !set.equals("disputed")
          && Files.exists(truth)) {
        for (String key : List.of(set, "all")) {
          wrong
              .computeIfAbsent(key, k -> new TreeMap<>())
              .computeIfAbsent(truth.toString(), k -> new ArrayList<>())
              .add(table.resolveSibling(row[header.indexOf("file")]));
        }
      }
    }
    Map<Path, double[]> known = new HashMap<>();
    System.out.println("set\ttargets\tmodels\t" + List.of(Potential.values()));
    wrong.forEach(
        (set, targets) -> {
          double[] wins = new double[Potential.values().length];
          targets.forEach(
              (truth, models) -> {
                double[] own = known.computeIfAbsent(Path.of(truth), PaperFeatureFigures::means);
                for (Path model : models) {
                  double[] other = known.computeIfAbsent(model, PaperFeatureFigures::means);
                  for (int p = 0; p < wins.length; p++) {
                    wins[p] += (1 + Math.signum(other[p] - own[p])) / 2 / models.size();
                  }
                }
              });
          int models = targets.values().stream().mapToInt(List::size).sum();
          System.out.print(set + "\t" + targets.size() + "\t" + models);
          Arrays.stream(wins).forEach(sum -> System.out.printf("\t%.2f", sum / targets.size()));
          System.out.println();
        });
  }

  /** Each potential's mean over the residues. */
  static double[] means(Path file) {
    LocalStructure local;
    try {
      local = LocalStructure.of(Structures.read(file));
    } catch (java.io.IOException e) {
      throw new java.io.UncheckedIOException(e);
    }
    double[] means = new double[Potential.values().length];
    for (Potential potential : Potential.values()) {
      float[] energies = Statistics.bundled().potentials().energies(potential, local);
      for (float energy : energies) {
        means[potential.ordinal()] += (double) energy / energies.length;
      }
    }
    return means;
  }
}
