package bio.egg.cli;

import bio.egg.assess.Egg;
import bio.egg.assess.Model;
import bio.egg.core.Engine;
import bio.egg.structure.Sides;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * What {@code score}, {@code rank} and {@code report} share: the model, the evidence and the sides.
 */
final class EggOptions {
  /** The values of {@code --evidence}. */
  enum Weighed {
    ALL,
    STRUCTURE
  }

  @Option(
      names = "--evidence",
      paramLabel = "WHAT",
      description =
          "all (default): also the confidences that the predictor left beside each model; or structure: coordinates alone.")
  private Weighed evidence = Weighed.ALL;

  @Mixin private ChainsOption chains = new ChainsOption();
  @Mixin private ModelOption modelOption = new ModelOption();
  @Mixin private EngineOption engineOption = new EngineOption();
  @Mixin private ResourceOptions resources = new ResourceOptions();

  Optional<Sides.Rule> sides() {
    return chains.rule();
  }

  Engine openEngine(int threads) {
    return engineOption.open(threads);
  }

  Egg load(Engine engine) throws IOException {
    Optional<Sides.Rule> sides = chains.rule();
    Model model = modelOption.read();
    Egg egg = Egg.of(model, engine, resources.load(model.blocks(), engine));
    egg = sides.map(egg::between).orElse(egg);
    return evidence == Weighed.STRUCTURE ? egg.structureOnly() : egg;
  }

  /** The files that these options name, and another that may be null. */
  Path[] filesAnd(@Nullable Path other) throws IOException {
    return resources.filesAnd(modelOption.file(), other);
  }

  static void requireLocalEstimates(Egg egg, String option) {
    if (!egg.model().hasLocalEstimates()) {
      throw new UsageException(
          "this model was trained for whole complexes only, so it cannot serve " + option);
    }
  }
}
