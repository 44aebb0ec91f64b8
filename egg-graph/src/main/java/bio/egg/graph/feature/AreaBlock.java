package bio.egg.graph.feature;

import bio.egg.structure.Structure;
import bio.egg.structure.internal.chemistry.Chemistry;
import java.util.List;
import java.util.Map;

/**
 * The areas of {@link ContactFaces} between chains: in all, by the gap between the atoms, by their
 * chemistry, and weighted by a potential that is fitted on the areas of experimental interfaces, as
 * in VoroMQA (Olechnovic and Venclovas 2017). Each is given as log(1 + area / 4).
 */
final class AreaBlock extends FittedBlock {
  private static final List<String> AREAS =
      List.of("all", "touching", "gaping", "apolar", "polar", "mixed", "energy");
  private static final float UNIT = 4;

  /** In square angstroms. */
  private static final double PRIOR = 100;

  AreaBlock(Map<String, float[]> tables) {
    super(Map.of("energies", new int[] {AtomKinds.KINDS, AtomKinds.KINDS}), tables);
  }

  @Override
  FittedBlock with(Map<String, float[]> tables) {
    return new AreaBlock(tables);
  }

  @Override
  public String name() {
    return "area";
  }

  @Override
  public List<String> nodeColumns() {
    return AREAS;
  }

  @Override
  public List<String> edgeColumns() {
    return AREAS;
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    float[] energies = table("energies");
    Structure structure = graph.structure();
    float[] shares = new float[AREAS.size()];
    ContactFaces.forEach(
        structure,
        graph.atomPairs(),
        (i, j, area, gap) -> {
          int a = structure.atomType(i);
          int b = structure.atomType(j);
          boolean firstPolar = (Chemistry.ofType(a) & Chemistry.POLAR) != 0;
          boolean secondPolar = (Chemistry.ofType(b) & Chemistry.POLAR) != 0;
          shares[0] = 1;
          shares[1] = Smooth.fade(gap, 0.3f, 1);
          shares[2] = Smooth.fade(gap, 2, 1);
          shares[3] = firstPolar || secondPolar ? 0 : 1;
          shares[4] = firstPolar && secondPolar ? 1 : 0;
          shares[5] = firstPolar != secondPolar ? 1 : 0;
          shares[6] = energies[AtomKinds.kind(a) * AtomKinds.KINDS + AtomKinds.kind(b)];
          int first = structure.residueOf(i);
          int second = structure.residueOf(j);
          int forward = graph.edge(first, second);
          int backward = graph.edge(second, first);
          for (int column = 0; column < shares.length; column++) {
            float value = shares[column] * area / UNIT;
            nodes.add(first, column, value);
            nodes.add(second, column, value);
            if (forward >= 0) {
              edges.add(forward, column, value);
              edges.add(backward, column, value);
            }
          }
        });
    nodes.compress();
    edges.compress();
  }

  @Override
  public FeatureBlock fit(Iterable<Structure> natives) {
    double[][] met = new double[AtomKinds.KINDS][AtomKinds.KINDS];
    for (Structure structure : natives) {
      ContactFaces.forEach(
          structure,
          Pairs.ofAtoms(structure),
          (i, j, area, gap) -> {
            int a = AtomKinds.kind(structure.atomType(i));
            int b = AtomKinds.kind(structure.atomType(j));
            met[a][b] += area;
            met[b][a] += area;
          });
    }
    return with(Map.of("energies", Potentials.againstAllTypes(met, PRIOR)));
  }
}
