package bio.egg.graph.feature;

import bio.egg.structure.Structure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What a residue cannot see nearby: the sizes of its chain, of the whole and of the interfaces. The
 * TM-score of a wrong pose depends mostly on these.
 */
final class AssemblyBlock implements FeatureBlock {
  @Override
  public String name() {
    return "assembly";
  }

  @Override
  public List<String> nodeColumns() {
    return List.of(
        "log_chain_length",
        "chain_share",
        "largest_chain_share",
        "inverse_chains",
        "log_chain_contacts",
        "terminus");
  }

  @Override
  public List<String> edgeColumns() {
    return List.of("log_interface_contacts");
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    Structure structure = graph.structure();
    int chains = structure.chainCount();
    int[] between = graph.edgesBetweenChains();
    double[] ofChain = new double[chains];
    Map<Integer, Double> ofPair = new HashMap<>();
    for (int edge : between) {
      ofChain[structure.chainOf(graph.target(edge))] += graph.strength(edge);
      ofPair.merge(graph.chainPair(edge), (double) graph.strength(edge), Double::sum);
    }
    for (int edge : between) {
      edges.set(edge, 0, Math.log1p(ofPair.getOrDefault(graph.chainPair(edge), 0.0) / 10));
    }
    double total = structure.residueCount();
    double largest = IntStream.range(0, chains).map(structure::chainLength).max().orElse(0);
    for (int chain = 0; chain < chains; chain++) {
      int length = structure.chainLength(chain);
      double[] values = {
        Math.log(length),
        length / total,
        largest / total,
        1.0 / chains,
        Math.log1p(ofChain[chain] / 10)
      };
      for (int position = 0; position < length; position++) {
        int residue = structure.residueStart(chain) + position;
        for (int column = 0; column < values.length; column++) {
          nodes.set(residue, column, values[column]);
        }
        nodes.set(
            residue, values.length, Smooth.fade(Math.min(position, length - 1 - position), 0, 20));
      }
    }
  }
}
