package bio.egg.cli;

import bio.egg.assess.Model;
import bio.egg.assess.internal.network.Member;
import bio.egg.assess.table.Row;
import bio.egg.core.Engine;
import bio.egg.core.EngineException;
import bio.egg.core.internal.io.Json;
import bio.egg.structure.compare.Score;
import bio.egg.train.Accuracy;
import bio.egg.train.Presets;
import bio.egg.train.Provenance;
import bio.egg.train.Recipe;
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
          "covered",
          "target_pearson",
          "bias");

  @Mixin private ModelOption modelOption = new ModelOption();
  @Mixin private EngineOption engineOption = new EngineOption();
  @Mixin private ThreadsOption threads = new ThreadsOption();

  @Option(names = "--presets", description = "List the presets of 'egg train'.")
  private boolean presets;

  @Option(names = "--preset", paramLabel = "NAME", description = "Print a preset as JSON.")
  private @Nullable String preset;

  @Option(names = "--recipe", description = "Print the model's recipe as JSON.")
  private boolean recipe;

  @Option(
      names = "--member",
      paramLabel = "N",
      description = "With --recipe: which of an ensemble's networks (default: 1).")
  private int member = 1;

  @Override
  public Integer call() throws IOException {
    if (presets) {
      Presets.all().keySet().forEach(System.out::println);
    } else if (preset != null) {
      String name = preset;
      System.out.println(
          Json.tree(UsageException.checking(() -> Presets.named(name))).toPrettyString());
    } else if (recipe) {
      System.out.println(Json.tree(Recipe.of(chosenMember())).toPrettyString());
    } else {
      return describe(modelOption.read());
    }
    return 0;
  }

  private Member chosenMember() throws IOException {
    List<Member> members = modelOption.read().members();
    if (member < 1 || member > members.size()) {
      throw new UsageException("--member must be from 1 to " + members.size());
    }
    if (members.size() > 1) {
      System.err.println(
          "egg: this is the recipe of network "
              + member
              + " of "
              + members.size()
              + "; --member picks another");
    }
    return members.get(member - 1);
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
            + (model.members().size() == 1 ? "" : "; the mean of the networks below"));
    for (Member each : model.members()) {
      describeNetwork(each);
    }
    return status;
  }

  private static void describeNetwork(Member member) throws IOException {
    Recipe made = Recipe.of(member);
    Provenance provenance = Provenance.of(member);
    System.out.println();
    print(
        "estimates",
        made.scores().stream().map(Score::column).collect(Collectors.joining(", "))
            + (made.localWeight() > 0 ? ", interfaces, residues" : ""));
    print(
        "network",
        member.weightCount()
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
            + made.lastStage().settings().seed());
    print(
        "trained by",
        (provenance.libraryVersion().isEmpty() ? "" : "EGG " + provenance.libraryVersion() + "; ")
            + provenance.platform());
    print("validation", provenance.validationExamples() + " examples of held-out families");
    System.out.println();
    new OutputOptions()
        .write(
            ACCURACY_COLUMNS,
            List.of(),
            table -> {
              for (Accuracy figures : provenance.accuracy()) {
                table.write(row(figures));
              }
              return 0;
            });
  }

  private static void print(String name, String text) {
    System.out.printf("%-11s %s%n", name, text);
  }

  static Row row(Accuracy figures) {
    return new Row()
        .put("set", figures.set())
        .put("score", figures.score().column())
        .put("examples", figures.examples())
        .put("l1", rounded(figures.l1()))
        .put("constant_l1", rounded(figures.constantL1()))
        .put("pearson", rounded(figures.pearson()))
        .put("top1_loss", rounded(figures.top1Loss()))
        .put("random_top1_loss", rounded(figures.randomTop1Loss()))
        .put("covered", rounded(figures.covered()))
        .put("target_pearson", rounded(figures.targetPearson()))
        .put("bias", rounded(figures.bias()));
  }

  private static double rounded(@Nullable Double value) {
    return value == null ? Double.NaN : Math.rint(value * 1000) / 1000;
  }
}
