package bio.egg.graph.feature;

import bio.egg.structure.internal.letters.Blosum62;
import bio.egg.structure.internal.sequence.Profile;
import java.util.List;

/** Each residue's row of BLOSUM62: the profile of a sequence with no known relatives. */
final class BlosumBlock implements FeatureBlock {
  @Override
  public String name() {
    return "blosum";
  }

  @Override
  public List<String> nodeColumns() {
    return PaperBlocks.AMINO_ACIDS;
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    for (int residue = 0; residue < graph.structure().residueCount(); residue++) {
      int own = graph.structure().aminoAcid(residue).index();
      for (int acid = 0; acid < Profile.WIDTH; acid++) {
        nodes.set(residue, acid, Blosum62.score(own, acid));
      }
    }
  }
}
