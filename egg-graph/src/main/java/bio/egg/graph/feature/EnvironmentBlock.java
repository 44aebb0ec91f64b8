package bio.egg.graph.feature;

import bio.egg.core.internal.tensor.Array;
import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How well each amino acid suits its surroundings, as a {@link MaskedResidueNetwork} judges them. A
 * residue's <em>fit</em> is the log of its probability there over its frequency anywhere. Its
 * <em>gain</em> is the part of the fit that other chains bring, which is high in a true interface.
 *
 * <p>Both are also averaged over the neighbours, along the chain and over the whole, so that a
 * residue far from any interface still shows how well its region is folded.
 */
final class EnvironmentBlock extends FittedBlock {
  private static final String FREQUENCIES = "log_frequencies";
  private static final int ACIDS = MaskedResidueNetwork.ACIDS;

  /** The fit of one residue counts no lower than this, so that it cannot decide a mean alone. */
  private static final float WORST_FIT = -4;

  /** The residues to either side over which a stretch of chain is averaged. */
  private static final int STRETCH = 8;

  /** Added to the number of residues in an interface, so that a tiny one has a mean gain near 0. */
  private static final double PRIOR = 5;

  private static final List<String> COLUMNS =
      List.of(
          "fit",
          "gain",
          "expected_fit",
          "expected_gain",
          "neighbours",
          "near_fit",
          "near_gain",
          "near_neighbours",
          "stretch_fit",
          "stretch_neighbours",
          "chain_fit",
          "chain_gain",
          "complex_fit",
          "complex_gain",
          "total_gain");

  private final @Nullable MaskedResidueNetwork network;

  EnvironmentBlock(Map<String, float[]> tables) {
    super(shapes(), tables);
    network = tables.isEmpty() ? null : new MaskedResidueNetwork(tables());
  }

  private static Map<String, int[]> shapes() {
    Map<String, int[]> shapes = new HashMap<>(MaskedResidueNetwork.SHAPES);
    shapes.put(FREQUENCIES, new int[] {ACIDS});
    return shapes;
  }

  @Override
  FittedBlock with(Map<String, float[]> tables) {
    return new EnvironmentBlock(tables);
  }

  @Override
  public String name() {
    return "environment";
  }

  @Override
  public List<String> nodeColumns() {
    return COLUMNS;
  }

  @Override
  public List<String> edgeColumns() {
    return List.of("interface_gain", "interface_fit");
  }

  @Override
  public FeatureBlock fit(Iterable<Structure> natives) {
    List<Structure> all = new ArrayList<>();
    natives.forEach(all::add);
    double[] counts = new double[ACIDS];
    Arrays.fill(counts, 1);
    for (Structure structure : all) {
      for (int r = 0; r < structure.residueCount(); r++) {
        counts[structure.aminoAcid(r).index()]++;
      }
    }
    double total = Arrays.stream(counts).sum();
    float[] logs = new float[ACIDS];
    for (int acid = 0; acid < ACIDS; acid++) {
      logs[acid] = (float) Math.log(counts[acid] / total);
    }
    Map<String, Array> tables = new HashMap<>(MaskedResidueNetwork.train(all));
    tables.put(FREQUENCIES, Array.of(logs));
    return withTables(tables);
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    float[] frequencies = table(FREQUENCIES);
    Structure structure = graph.structure();
    int residues = structure.residueCount();
    Neighbourhoods around = new Neighbourhoods(structure, IntStream.range(0, residues).toArray());
    float[] ownChain = around.weight.clone();
    double[] neighbours = new double[residues];
    double[] foreign = new double[residues];
    for (int n = 0; n < ownChain.length; n++) {
      neighbours[around.centre[n]] += around.weight[n];
      if (structure.chainOf(around.centre[n]) != structure.chainOf(around.neighbour[n])) {
        foreign[around.centre[n]] += around.weight[n];
        ownChain[n] = 0;
      }
    }
    int[] facing = IntStream.range(0, residues).filter(r -> foreign[r] > 0).toArray();
    float[] logits = Objects.requireNonNull(network).predict(structure, around, facing, ownChain);
    double[] fit = new double[residues];
    double[] gain = new double[residues];
    double[] expected = new double[residues];
    double[] expectedGain = new double[residues];
    double[] chances = new double[ACIDS];
    double[] bound = new double[ACIDS];
    double[] alone = new double[ACIDS];
    for (int r = 0, next = residues; r < residues; r++) {
      if (foreign[r] > 0) {
        fits(logits, next++, frequencies, alone, chances);
      }
      fits(logits, r, frequencies, bound, chances);
      double[] without = foreign[r] > 0 ? alone : bound;
      if (structure.aminoAcid(r) != AminoAcid.UNKNOWN) {
        int acid = structure.aminoAcid(r).index();
        fit[r] = Math.max(WORST_FIT, bound[acid]);
        gain[r] = fit[r] - Math.max(WORST_FIT, without[acid]);
      }
      for (int acid = 0; acid < ACIDS; acid++) {
        expected[r] += chances[acid] * bound[acid];
        expectedGain[r] += chances[acid] * (bound[acid] - without[acid]);
      }
    }
    double[] atInterface = Arrays.stream(foreign).map(weight -> Math.min(1, weight / 2)).toArray();
    double[] one = DoubleStream.generate(() -> 1).limit(residues).toArray();
    double totalGain = Arrays.stream(gain).sum();
    double complexFit = Arrays.stream(fit).sum() / residues;
    double complexGain = totalGain / (PRIOR + Arrays.stream(atInterface).sum());
    double compressedGain = Math.copySign(Math.log1p(Math.abs(totalGain) / PRIOR), totalGain);
    List<double[]> columns =
        List.of(
            fit,
            gain,
            expected,
            expectedGain,
            neighbours,
            near(around, fit, neighbours),
            near(around, gain, neighbours),
            near(around, neighbours, neighbours),
            stretch(structure, fit),
            stretch(structure, neighbours),
            ofChain(structure, fit, one),
            ofChain(structure, gain, atInterface));
    for (int r = 0; r < residues; r++) {
      int column = 0;
      for (double[] values : columns) {
        nodes.set(r, column++, values[r]);
      }
      nodes.set(r, column++, complexFit);
      nodes.set(r, column++, 3 * complexGain);
      nodes.set(r, column, compressedGain);
    }
    setInterfaceMeans(graph, gain, edges, 0);
    setInterfaceMeans(graph, fit, edges, 1);
  }

  /** Fills in each amino acid's fit and probability, from a row of logits. */
  private static void fits(
      float[] logits, int row, float[] frequencies, double[] fits, double[] chances) {
    float highest = Float.NEGATIVE_INFINITY;
    for (int acid = 0; acid < ACIDS; acid++) {
      highest = Math.max(highest, logits[ACIDS * row + acid]);
    }
    double total = 0;
    for (int acid = 0; acid < ACIDS; acid++) {
      chances[acid] = Math.exp(logits[ACIDS * row + acid] - highest);
      total += chances[acid];
    }
    double logTotal = highest + Math.log(total);
    for (int acid = 0; acid < ACIDS; acid++) {
      chances[acid] /= total;
      fits[acid] = logits[ACIDS * row + acid] - logTotal - frequencies[acid];
    }
  }

  /** The mean over each residue and its neighbours. */
  private static double[] near(Neighbourhoods around, double[] values, double[] neighbours) {
    double[] sums = values.clone();
    for (int n = 0; n < around.centre.length; n++) {
      sums[around.centre[n]] += around.weight[n] * values[around.neighbour[n]];
    }
    Arrays.setAll(sums, r -> sums[r] / (1 + neighbours[r]));
    return sums;
  }

  private static double[] stretch(Structure structure, double[] values) {
    double[] means = new double[values.length];
    for (int r = 0; r < values.length; r++) {
      int from = Math.max(structure.residueStart(structure.chainOf(r)), r - STRETCH);
      int to = Math.min(structure.residueEnd(structure.chainOf(r)), r + STRETCH + 1);
      for (int other = from; other < to; other++) {
        means[r] += values[other] / (to - from);
      }
    }
    return means;
  }

  /** For each residue, its chain's sum of the values over its chain's sum of the counts. */
  private static double[] ofChain(Structure structure, double[] values, double[] counts) {
    double[] means = new double[values.length];
    for (int chain = 0; chain < structure.chainCount(); chain++) {
      int from = structure.residueStart(chain);
      int to = structure.residueEnd(chain);
      Arrays.fill(
          means,
          from,
          to,
          Arrays.stream(values, from, to).sum() / (PRIOR + Arrays.stream(counts, from, to).sum()));
    }
    return means;
  }

  /** Gives each edge between chains the mean over all contacts of those two chains. */
  private static void setInterfaceMeans(
      ResidueGraph graph, double[] values, Columns edges, int column) {
    int[] between = graph.edgesBetweenChains();
    Map<Integer, double[]> sums = new HashMap<>();
    for (int edge : between) {
      double[] sum = sums.computeIfAbsent(graph.chainPair(edge), pair -> new double[] {0, PRIOR});
      sum[0] += graph.strength(edge) * (values[graph.source(edge)] + values[graph.target(edge)]);
      sum[1] += graph.strength(edge);
    }
    for (int edge : between) {
      double[] sum = Objects.requireNonNull(sums.get(graph.chainPair(edge)));
      edges.set(edge, column, sum[0] / sum[1]);
    }
  }
}
