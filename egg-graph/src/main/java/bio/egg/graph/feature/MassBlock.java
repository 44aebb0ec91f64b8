package bio.egg.graph.feature;

import bio.egg.core.internal.tensor.Array;
import bio.egg.structure.internal.energy.Potential;
import bio.egg.structure.internal.energy.Potentials;
import java.util.List;
import java.util.Map;

/**
 * The six potentials in the manner of MASS for each residue. An edge between chains gets the mean
 * of its two residues' contact potential (CDP) and accessibility potential (RSAP); any other, 0.
 */
record MassBlock(Fitted<Potentials> potentials) implements FeatureBlock {
  private static final List<Potential> ON_EDGES =
      List.of(Potential.CONTACT, Potential.ACCESSIBILITY);

  @Override
  public String name() {
    return "mass";
  }

  @Override
  public List<String> nodeColumns() {
    return Potential.MASS.stream().map(Potential::key).toList();
  }

  @Override
  public List<String> edgeColumns() {
    return ON_EDGES.stream().map(Potential::key).toList();
  }

  @Override
  public Map<String, Array> tables() {
    return Statistics.toArrays(potentials.get(), Potential.MASS);
  }

  @Override
  public FeatureBlock withTables(Map<String, Array> tables) {
    return new MassBlock(potentials.saved(Statistics.potentials(tables, Potential.MASS)));
  }

  @Override
  public FeatureBlock using(Resources resources) {
    return new MassBlock(potentials.using(resources));
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    for (int column = 0; column < Potential.MASS.size(); column++) {
      Potential potential = Potential.MASS.get(column);
      float[] energies = potentials.get().energies(potential, PaperBlocks.local(graph));
      for (int residue = 0; residue < energies.length; residue++) {
        nodes.set(residue, column, PaperBlocks.compress(energies[residue]));
      }
      int edgeColumn = ON_EDGES.indexOf(potential);
      for (int edge = 0; edgeColumn >= 0 && edge < graph.edgeCount(); edge++) {
        if (graph.isBetweenChains(edge)) {
          edges.set(
              edge, edgeColumn, (energies[graph.source(edge)] + energies[graph.target(edge)]) / 2);
        }
      }
    }
  }
}
