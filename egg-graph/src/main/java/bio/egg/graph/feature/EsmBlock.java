package bio.egg.graph.feature;

import bio.egg.core.internal.tensor.Array;
import bio.egg.graph.esm.Esm;
import bio.egg.structure.Structure;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Four statistics of each residue's ESM-2 embedding, and then the embedding.
 *
 * @param checkpoint the width and digest of the model in use, or of the one that training used
 */
record EsmBlock(@Nullable Esm esm, @Nullable Array checkpoint) implements FeatureBlock {
  private static final String TABLE = "checkpoint";
  private static final List<String> STATISTICS = List.of("mean", "median", "deviation", "variance");

  EsmBlock {
    if (esm != null) {
      Array given = Array.of(new int[] {esm.width(), esm.digest()});
      if (checkpoint != null && !checkpoint.equals(given)) {
        throw new IllegalArgumentException(
            "the model was trained with other ESM weights, of width %d; these have width %d"
                .formatted(checkpoint.ints()[0], esm.width()));
      }
      checkpoint = given;
    }
  }

  @Override
  public String name() {
    return "esm";
  }

  @Override
  public List<String> nodeColumns() {
    int width = checkpoint == null ? 0 : checkpoint.ints()[0];
    return Stream.concat(STATISTICS.stream(), IntStream.range(0, width).mapToObj(Integer::toString))
        .toList();
  }

  @Override
  public Map<String, Array> tables() {
    return checkpoint == null ? Map.of() : Map.of(TABLE, checkpoint);
  }

  @Override
  public FeatureBlock withTables(Map<String, Array> tables) {
    return new EsmBlock(esm, tables.get(TABLE));
  }

  @Override
  public FeatureBlock using(Resources resources) {
    return new EsmBlock(resources.get(Esm.class).orElse(esm), checkpoint);
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    Esm model = PaperBlocks.require(esm, this, "an ESM-2 checkpoint");
    Structure structure = graph.structure();
    int width = model.width();
    double[] row = new double[width];
    for (int chain = 0; chain < structure.chainCount(); chain++) {
      float[] embedding = model.embed(structure.sequence(chain)).floats();
      for (int i = 0; i < structure.chainLength(chain); i++) {
        int residue = structure.residueStart(chain) + i;
        for (int column = 0; column < width; column++) {
          row[column] = embedding[i * width + column];
          nodes.set(residue, STATISTICS.size() + column, row[column]);
        }
        Arrays.sort(row);
        double mean = Arrays.stream(row).sum() / width;
        double variance = Arrays.stream(row).map(x -> (x - mean) * (x - mean)).sum() / width;
        nodes.set(residue, 0, mean);
        nodes.set(residue, 1, (row[(width - 1) / 2] + row[width / 2]) / 2);
        nodes.set(residue, 2, Math.sqrt(variance));
        nodes.set(residue, 3, variance);
      }
    }
  }
}
