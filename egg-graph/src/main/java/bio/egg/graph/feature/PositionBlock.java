package bio.egg.graph.feature;

import bio.egg.structure.Structure;
import java.util.List;

/**
 * Sinusoidal position of width 4 (Vaswani et al. 2017). The position counts from 0 in each chain,
 * so that neither residue numbers nor the order of chains matter.
 */
final class PositionBlock implements FeatureBlock {
  @Override
  public String name() {
    return "position";
  }

  @Override
  public List<String> nodeColumns() {
    return List.of("sin", "cos", "sin_slow", "cos_slow");
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    Structure structure = graph.structure();
    for (int residue = 0; residue < structure.residueCount(); residue++) {
      double position = residue - structure.residueStart(structure.chainOf(residue));
      nodes.set(residue, 0, Math.sin(position));
      nodes.set(residue, 1, Math.cos(position));
      nodes.set(residue, 2, Math.sin(position / 100));
      nodes.set(residue, 3, Math.cos(position / 100));
    }
  }
}
