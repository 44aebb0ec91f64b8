package bio.egg.train;

import bio.egg.assess.Model;
import bio.egg.assess.table.Format;
import bio.egg.assess.table.Row;
import bio.egg.assess.table.Table;
import bio.egg.assess.table.TableWriter;
import bio.egg.core.internal.io.AtomicFiles;
import bio.egg.core.internal.io.Json;
import bio.egg.core.internal.search.Gene;
import bio.egg.core.internal.search.GeneticSearch;
import bio.egg.core.internal.search.GeneticSearch.Trial;
import bio.egg.core.train.TrainingException;
import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A genetic search whose state is a folder: {@code trials.tsv}, the best recipe as {@code
 * best.json}, and its model as {@code best.safetensors}. Run again, it continues. A trial's loss is
 * its mean absolute error on the validation families.
 */
final class Tuning {
  private static final Logger LOG = LoggerFactory.getLogger(Tuning.class);
  private static final double MUTATION_RATE = 0.1;

  /** Numbers keep so few digits that the table holds them exactly. */
  private static final MathContext DIGITS = new MathContext(6);

  private final SearchSpace space;
  private final TrainingRun training;
  private final Function<Recipe, List<TrainingRun.Plan>> plans;
  private final Recipe base;
  private final Path folder;
  private final List<String> genes;

  /** Searches around {@code base}, whose settings give each trial's epochs, batch size and seed. */
  Tuning(
      SearchSpace space,
      TrainingRun training,
      Function<Recipe, List<TrainingRun.Plan>> plans,
      Recipe base,
      Path folder) {
    this.plans = plans;
    this.space = space;
    this.training = training;
    Recipe own = plans.apply(base).get(0).recipe();
    this.base = own.withBlocks(own.features().blocks()).withStages(base.stages());
    this.folder = folder;
    genes = space.genes().stream().map(Gene::name).toList();
  }

  /** Runs until the table has so many trials. */
  void run(int trials) throws IOException {
    GeneticSearch search =
        new GeneticSearch(space.genes(), MUTATION_RATE, base.lastStage().settings().seed());
    List<Trial> done = resume();
    while (done.size() < trials) {
      Map<String, Double> values = new HashMap<>(search.suggest(done).values());
      values.replaceAll((gene, value) -> rounded(value));
      Trial trial = new Trial(values, Double.NaN);
      try {
        Training.Result result = training.train(plans.apply(space.recipe(trial, base)));
        Model model = result.model();
        trial =
            trial.withLoss(
                rounded(
                    result.accuracy().stream()
                        .filter(Accuracy::isOverall)
                        .mapToDouble(Accuracy::l1)
                        .average()
                        .orElseThrow(
                            () ->
                                new InputException(
                                    Status.INVALID,
                                    "a search needs held-out families; raise --validation, or give more families"))));
        if (done.isEmpty()
            || Trial.BEST_FIRST.compare(trial, Collections.min(done, Trial.BEST_FIRST)) < 0) {
          model.write(folder.resolve("best.safetensors"));
          writeText("best.json", Json.tree(Recipe.of(model.members().get(0))).toPrettyString());
        }
        LOG.info("Trial {} of {}: loss {}", done.size() + 1, trials, trial.loss());
      } catch (TrainingException e) {
        LOG.warn("Trial {} of {} failed: {}", done.size() + 1, trials, e.getMessage());
      }
      done.add(trial);
      writeTable(done);
    }
  }

  private static double rounded(double value) {
    return new BigDecimal(value, DIGITS).doubleValue();
  }

  private List<Trial> resume() throws IOException {
    String subject =
        Json.write(
            Map.of(
                "space",
                space,
                "recipe",
                base,
                "data",
                training.dataDigest(plans.apply(base).get(0))));
    Path record = folder.resolve("search.json");
    Path table = folder.resolve("trials.tsv");
    List<Trial> trials = new ArrayList<>();
    if (!Files.exists(table)) {
      writeText("search.json", subject);
      return trials;
    }
    if (!Files.exists(record) || !upgraded(Files.readString(record)).equals(subject)) {
      throw new IOException(
          folder + " holds a search with another space, recipe, seed or data; name another folder");
    }
    for (Table.Line line : Table.read(table, "loss").lines()) {
      Map<String, Double> values = new HashMap<>();
      for (String gene : genes) {
        values.put(gene, line.number(gene));
      }
      trials.add(new Trial(values, line.numberOrNaN("loss")));
    }
    return trials;
  }

  private static String upgraded(String subject) {
    JsonNode stored = Json.read(subject, JsonNode.class);
    return Json.write(
        Map.of(
            "space",
            stored.path("space"),
            "recipe",
            RecipeFormats.stored(stored.path("recipe").toString()),
            "data",
            stored.path("data")));
  }

  private void writeText(String name, String text) throws IOException {
    AtomicFiles.write(
        folder.resolve(name), out -> out.write((text + "\n").getBytes(StandardCharsets.UTF_8)));
  }

  private void writeTable(List<Trial> trials) throws IOException {
    AtomicFiles.write(
        folder.resolve("trials.tsv"),
        out -> {
          try (TableWriter table =
              TableWriter.open(
                  out,
                  Format.TSV,
                  Stream.concat(Stream.of("trial", "loss"), genes.stream()).toList())) {
            for (int i = 0; i < trials.size(); i++) {
              Row row = new Row().put("trial", i + 1).put("loss", trials.get(i).loss());
              trials.get(i).values().forEach(row::put);
              table.write(row);
            }
          }
        });
  }
}
