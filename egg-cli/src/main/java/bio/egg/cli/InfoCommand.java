package bio.egg.cli;

import bio.egg.assess.Model;
import bio.egg.assess.Presets;
import bio.egg.assess.Provenance;
import bio.egg.assess.Recipe;
import bio.egg.assess.Score;
import bio.egg.assess.table.Row;
import bio.egg.assess.table.TableWriter;
import bio.egg.core.Engine;
import bio.egg.core.EngineException;
import bio.egg.core.io.Json;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code egg info}. */
@Command(
    name = "info",
    description = "Describes a model file and the engine, or prints a recipe.",
    footer = {
      "%nExamples:",
      "  egg info",
      "  egg info --model mine.safetensors --engine cuda",
      "  egg info --preset default > recipe.json"
    })
final class InfoCommand implements Callable<Integer> {
  static final List<String> ACCURACY_COLUMNS =
      List.of(
          "set",
          "score",
          "examples",
          "l1",
          "constant_l1",
          "pearson",
          "top1_loss",
          "random_top1_loss",
          "covered");

  @Mixin private ModelOption modelOption = new ModelOption();
  @Mixin private EngineOption engineOption = new EngineOption();
  @Mixin private ThreadsOption threads = new ThreadsOption();

  @Option(names = "--presets", description = "List the presets of 'egg train'.")
  private boolean presets;

  @Option(names = "--preset", paramLabel = "NAME", description = "Print a preset as JSON.")
  private @Nullable String preset;

  @Option(names = "--recipe", description = "Print the model's recipe as JSON.")
  private boolean recipe;

  @Override
  public Integer call() throws IOException {
    if (presets) {
      Presets.all().keySet().forEach(System.out::println);
    } else if (preset != null || recipe) {
      System.out.println(
          Json.tree(preset != null ? Presets.named(preset) : modelOption.read().recipe())
              .toPrettyString());
    } else {
      return describe(modelOption.read());
    }
    return 0;
  }

  private int describe(Model model) throws IOException {
    int status = 0;
    try (Engine engine = engineOption.open(threads.count())) {
      print("engine", engine.description());
    } catch (EngineException e) {
      print("engine", String.valueOf(e.getMessage()));
      status = 1;
    }
    print(
        "model",
        Objects.toString(modelOption.file(), "bundled")
            + ", checksum "
            + model.checksum()
            + (model.partners().isEmpty() ? "" : "; the mean of the networks below"));
    describeNetwork(model);
    for (Model partner : model.partners()) {
      describeNetwork(partner);
    }
    return status;
  }

  private static void describeNetwork(Model model) throws IOException {
    Recipe made = model.recipe();
    Provenance provenance = model.provenance();
    System.out.println();
    print(
        "estimates",
        made.scores().stream().map(Score::column).collect(Collectors.joining(", "))
            + (made.localWeight() > 0 ? ", interfaces, residues" : ""));
    print(
        "network",
        model.weightCount()
            + " weights, "
            + (made.energy() == null ? "regression head" : "energy-based head"));
    print(
        "features",
        String.join(", ", made.features().blocks())
            + "; "
            + made.features().edges().name().toLowerCase(Locale.ROOT)
            + " edges");
    print(
        "trained on",
        provenance.trainingExamples()
            + " examples, digest "
            + provenance.dataDigest()
            + ", seed "
            + made.settings().seed());
    print("trained by", provenance.platform());
    print("validation", provenance.validationExamples() + " examples of held-out families");
    System.out.println();
    new OutputOptions().write(ACCURACY_COLUMNS, List.of(), table -> writeAccuracy(model, table));
  }

  private static void print(String name, String text) {
    System.out.printf("%-11s %s%n", name, text);
  }

  /** Writes the figures of validation; no input can fail, so it returns 0. */
  static int writeAccuracy(Model model, TableWriter table) throws IOException {
    for (Provenance.Accuracy figures : model.provenance().accuracy()) {
      table.write(
          new Row()
              .put("set", figures.set())
              .put("score", figures.score().column())
              .put("examples", figures.examples())
              .put("l1", rounded(figures.l1()))
              .put("constant_l1", rounded(figures.constantL1()))
              .put("pearson", rounded(figures.pearson()))
              .put("top1_loss", rounded(figures.top1Loss()))
              .put("random_top1_loss", rounded(figures.randomTop1Loss()))
              .put("covered", rounded(figures.covered())));
    }
    return 0;
  }

  private static double rounded(double value) {
    return Math.rint(value * 1000) / 1000;
  }
}
