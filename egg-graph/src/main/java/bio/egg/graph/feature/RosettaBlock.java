package bio.egg.graph.feature;

import bio.egg.graph.feature.paper.RosettaFiles;
import bio.egg.structure.internal.energy.RosettaTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rosetta's own energies of each residue. */
record RosettaBlock(@Nullable RosettaFiles files) implements FeatureBlock {
  @Override
  public String name() {
    return "rosetta";
  }

  @Override
  public List<String> nodeColumns() {
    return RosettaTable.TERMS;
  }

  @Override
  public FeatureBlock using(Resources resources) {
    return new RosettaBlock(resources.get(RosettaFiles.class).orElse(files));
  }

  @Override
  public String fingerprint() {
    return files == null ? "" : files.fingerprint();
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    RosettaTable table;
    try {
      table =
          PaperBlocks.require(files, this, "Rosetta's energy tables").tableOf(graph.prediction());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    for (int residue = 0; residue < graph.structure().residueCount(); residue++) {
      for (int term = 0; term < RosettaTable.TERMS.size(); term++) {
        nodes.set(residue, term, PaperBlocks.compress(table.get(term, residue)));
      }
    }
  }
}
