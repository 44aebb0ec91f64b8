package bio.egg.graph.feature;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The amino acid, one-hot: the twenty by their three-letter codes, then any other. */
final class AminoAcidBlock implements FeatureBlock {
  private static final List<String> COLUMNS =
      Arrays.stream(AminoAcid.values())
          .sorted(Comparator.comparingInt(AminoAcid::index))
          .map(AminoAcid::code)
          .toList();

  @Override
  public String name() {
    return "amino-acid";
  }

  @Override
  public List<String> nodeColumns() {
    return COLUMNS;
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    Structure structure = graph.structure();
    for (int residue = 0; residue < structure.residueCount(); residue++) {
      nodes.set(residue, structure.aminoAcid(residue).index(), 1);
    }
  }
}
