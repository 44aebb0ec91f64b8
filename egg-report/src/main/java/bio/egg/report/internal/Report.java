package bio.egg.report.internal;

import bio.egg.assess.Assessment;
import bio.egg.assess.Egg;
import bio.egg.assess.Estimate;
import bio.egg.assess.Interval;
import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Failure;
import bio.egg.assess.batch.Input;
import bio.egg.assess.internal.jobs.ScoredModel;
import bio.egg.assess.internal.read.PredictionReader;
import bio.egg.assess.internal.read.Result;
import bio.egg.piscore.PiScorer;
import bio.egg.structure.Confidence;
import bio.egg.structure.compare.Score;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.math3.util.Precision;

/** One HTML page on a pool of models, which needs no other file and no network. */
public final class Report {
  private static final int QUANTILES = 40;

  /** A model that may be among the best, with its row of the page's data. */
  private record Candidate(Path file, ScoredModel model, ObjectNode row) {
    double rank() {
      Assessment assessment = model.assessment();
      return assessment.estimate(Score.QS_BEST).orElseGet(assessment::tmScore).value();
    }
  }

  private static final Comparator<Candidate> WORST_FIRST =
      Comparator.comparingDouble(Candidate::rank)
          .thenComparing(candidate -> candidate.file().toString(), Comparator.reverseOrder())
          .thenComparingInt(candidate -> -candidate.model().number());

  private final Egg egg;
  private final PiScorer scorer;
  private final int detailed;
  private final int threads;

  /**
   * A report that is yet to be written.
   *
   * @param detailed how many of the best models get a 3D view and a table of interfaces
   * @param threads for those details
   */
  public Report(Egg egg, PiScorer scorer, int detailed, int threads) {
    if (detailed < 0) {
      throw new IllegalArgumentException("the number of models with details cannot be negative");
    }
    this.egg = egg;
    this.scorer = scorer;
    this.detailed = detailed;
    this.threads = threads;
  }

  /** Scores a batch and writes the page. Returns the number of models that could not be scored. */
  public int write(Batch batch, OutputStream out) throws IOException {
    PriorityQueue<Candidate> best = new PriorityQueue<>(WORST_FIRST);
    List<ObjectNode> rows = new ArrayList<>();

    batch.run(
        PredictionReader.withConfidences()
            .results(prediction -> row(new ScoredModel(prediction, egg.assess(prediction)), best)),
        new Batch.Sink<>() {
          @Override
          public void accept(Input input, List<Result<ObjectNode>> models) {
            for (Result<ObjectNode> model : models) {
              ObjectNode row =
                  model.value() != null
                      ? model.value()
                      : failed(Objects.requireNonNull(model.failure()));
              rows.add(
                  row.put(
                      "name",
                      input.name() + (models.size() > 1 ? ", model " + model.number() : "")));
            }
          }

          @Override
          public void reject(Input input, Failure failure) {
            rows.add(failed(failure).put("name", input.name()));
          }
        });
    int failures = addDetails(best) + (int) rows.stream().filter(row -> row.has("status")).count();
    ObjectNode data = JsonNodeFactory.instance.objectNode().put("network", egg.model().checksum());
    data.putArray("models").addAll(rows);
    out.write(page(data).getBytes(StandardCharsets.UTF_8));
    return failures;
  }

  private ObjectNode row(ScoredModel model, PriorityQueue<Candidate> best) {
    Path file = Objects.requireNonNull(model.prediction().file());
    Candidate candidate = new Candidate(file, model, row(model));
    synchronized (best) {
      best.add(candidate);
      if (best.size() > detailed) {
        best.remove();
      }
    }
    return candidate
        .row()
        .put("iptm", model.assessment().confidence().get(Confidence.Measure.IPTM));
  }

  private static ObjectNode failed(Failure failure) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("status", failure.status().toString())
        .put("note", failure.message());
  }

  private static ObjectNode row(ScoredModel model) {
    ObjectNode row = JsonNodeFactory.instance.objectNode();
    model.note().ifPresent(note -> row.put("note", note));
    for (Score score : Score.values()) {
      model
          .assessment()
          .estimate(score)
          .ifPresent(estimate -> fill(row.putObject(score.column()), estimate));
    }
    return row;
  }

  private static void fill(ObjectNode node, Estimate estimate) {
    Interval interval = estimate.interval(0.9);
    node.put("value", Precision.round(estimate.value(), 6))
        .put("low", Precision.round(interval.low(), 3))
        .put("high", Precision.round(interval.high(), 3));
    ArrayNode thousandths = node.putArray("quantiles");
    for (int step = 0; step <= QUANTILES; step++) {
      thousandths.add(Math.round(1000 * estimate.quantile((double) step / QUANTILES)));
    }
  }

  private int addDetails(Collection<Candidate> best) throws IOException {
    Map<Path, List<Candidate>> byFile =
        best.stream().collect(Collectors.groupingBy(Candidate::file));
    return new Batch(byFile.keySet().stream().map(Input::of).toList(), threads)
        .run(
            file -> {
              List<Candidate> candidates = byFile.getOrDefault(file, List.of());
              candidates.forEach(
                  candidate ->
                      candidate.row().set("details", ModelDetails.of(candidate.model(), scorer)));
              return candidates;
            },
            (input, done) -> {});
  }

  /** The data go in last and hold no {@code <}, so no name can end their element or fill a slot. */
  private static String page(ObjectNode data) throws IOException {
    String script = resource("viewer.js") + resource("report.js");
    return resource("report.html")
        .replace("{{hash}}", Base64.getEncoder().encodeToString(DigestUtils.sha256(script)))
        .replace("{{style}}", resource("report.css"))
        .replace("{{script}}", script)
        .replace("{{data}}", data.toString().replace("<", "\\u003c"));
  }

  /** A browser hashes a script after it has made all line ends line feeds. */
  private static String resource(String name) throws IOException {
    return IOUtils.toString(
            Objects.requireNonNull(Report.class.getResource(name)), StandardCharsets.UTF_8)
        .replace("\r\n", "\n");
  }
}
