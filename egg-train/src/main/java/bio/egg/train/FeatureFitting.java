package bio.egg.train;

import bio.egg.core.internal.io.ModelFile;
import bio.egg.graph.feature.EdgeRule;
import bio.egg.graph.feature.FeatureBlock;
import bio.egg.graph.feature.Features;
import bio.egg.graph.feature.ResidueGraph;
import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.Structures;
import bio.egg.structure.UnscorableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Fits feature blocks on experimental structures, and keeps each block's tables in the cache. */
final class FeatureFitting {
  private static final String KIND = "tables";

  private FeatureFitting() {}

  /**
   * Returns the features fitted on those natives that can be read. A block among {@code known} is
   * taken as it is.
   */
  static Features fit(
      Features features, List<FeatureBlock> known, List<Example> natives, Path cache)
      throws IOException {
    List<Path> readable = natives.stream().map(Example::file).filter(Files::isRegularFile).toList();
    String name = GraphCache.digest(readable) + ".safetensors";
    EdgeRule rule = features.schema().edges();
    List<FeatureBlock> blocks = new ArrayList<>();
    for (FeatureBlock block : features.blocks()) {
      Optional<FeatureBlock> same =
          known.stream().filter(other -> other.name().equals(block.name())).findFirst();
      blocks.add(
          same.isPresent()
              ? same.get()
              : fit(
                  block,
                  readable,
                  cache.resolve("tables").resolve(GraphCache.key(rule, block)).resolve(name)));
    }
    return new Features(rule, blocks);
  }

  private static FeatureBlock fit(FeatureBlock block, List<Path> natives, Path file)
      throws IOException {
    if (natives.isEmpty() && block.needsFitting()) {
      throw new InputException(
          Status.INVALID,
          "the feature block '"
              + block.name()
              + "' is fitted on experimental structures, and the training families have none; name some with --natives, start from a trained model with --from, or choose other --blocks");
    }
    if (!Files.exists(file)) {
      FeatureBlock fitted =
          block.fit(() -> natives.stream().flatMap(FeatureFitting::readOrSkip).iterator());
      new ModelFile(KIND, Map.of(), fitted.tables()).write(file);
    }
    return block.withTables(ModelFile.read(file, KIND).arrays());
  }

  private static Stream<Structure> readOrSkip(Path file) {
    try {
      Structure structure = Structures.read(file);
      ResidueGraph.checkDensity(structure);
      return Stream.of(structure);
    } catch (StructureException | UnscorableException reportedWhenItsGraphIsMade) {
      return Stream.empty();
    }
  }
}
