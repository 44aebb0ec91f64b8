package bio.egg.assess.internal.jobs;

import bio.egg.assess.Ranking;
import bio.egg.assess.Screen;
import bio.egg.assess.table.Row;
import bio.egg.structure.Evidence;
import bio.egg.structure.Status;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The table of {@code egg rank}.
 *
 * @param top how many clusters' best models to keep of each target, or 0 for every model
 * @param copies whether copies get rows too
 */
public record RankTable(Per per, int top, boolean copies) {
  /** The models whose interfaces or residues are held at a time. */
  private static final int AT_A_TIME = 256;

  /** What a row stands for. */
  public enum Per {
    /** A distinct model. */
    MODEL,
    /** A target, with its best model. */
    TARGET,
    /** Two chains of a model. */
    INTERFACE,
    /** A residue of a model. */
    RESIDUE
  }

  /** Takes a row. */
  @FunctionalInterface
  public interface Rows {
    void write(Row row) throws IOException;
  }

  /** Returns its columns. */
  public List<String> columns() {
    String ofModel =
        "model " + Columns.ESTIMATES + " cluster cluster_size evidence status " + Columns.OF_MODEL;
    return Columns.split(
        "target rank "
            + switch (per) {
              case MODEL -> ofModel + " model_number note";
              case TARGET -> ofModel + " models agreement call model_number note";
              case INTERFACE, RESIDUE -> String.join(" ", local().columns());
            }
            + (copies ? " copy_of" : ""));
  }

  private ScoreJob.Per local() {
    return per == Per.INTERFACE ? ScoreJob.Per.INTERFACE : ScoreJob.Per.RESIDUE;
  }

  /** Writes the rows, those of failures last, and returns the number of failures. */
  public int write(Screen screen, int threads, Rows table) throws IOException {
    int failures = screen.failures().size();
    Map<Ranking.Entry, Row> listed = new LinkedHashMap<>();
    for (Ranking ranking :
        per == Per.TARGET
            ? screen.rankings()
            : screen.rankings().stream().sorted(Comparator.comparing(Ranking::target)).toList()) {
      if (per == Per.TARGET) {
        table.write(row(ranking));
        continue;
      }
      for (Ranking.Entry entry : top == 0 ? ranking.entries() : ranking.top(top)) {
        listed.put(entry, row(ranking, entry));
        for (Ranking.Entry copy : copies ? entry.copies() : List.<Ranking.Entry>of()) {
          listed.put(copy, row(ranking, copy).put("copy_of", entry.name()));
        }
        if (listed.size() >= AT_A_TIME) {
          failures += drain(listed, screen, threads, table);
        }
      }
    }
    failures += drain(listed, screen, threads, table);
    for (Screen.Rejected rejected : screen.failures()) {
      table.write(
          new Row()
              .fail(rejected.failure().status())
              .put("model", rejected.name())
              .put("model_number", rejected.number() == 0 ? null : rejected.number())
              .put("note", rejected.failure().message()));
    }
    return failures;
  }

  /** Writes these models' rows, or their parts', and returns how many could not be read again. */
  private int drain(Map<Ranking.Entry, Row> listed, Screen screen, int threads, Rows table)
      throws IOException {
    Map<Ranking.Entry, List<Row>> parts =
        per == Per.MODEL
            ? Map.of()
            : screen.revisit(
                listed.keySet(), threads, assessment -> ScoreJob.rows(assessment, local()));
    int failures = per == Per.MODEL ? 0 : listed.size() - parts.size();
    for (Map.Entry<Ranking.Entry, Row> model : listed.entrySet()) {
      Row whole = model.getValue();
      if (per == Per.MODEL) {
        table.write(whole);
        continue;
      }
      for (Row part : parts.getOrDefault(model.getKey(), List.of(new Row().fail(Status.CHANGED)))) {
        Stream.of("target", "model", "copy_of")
            .forEach(column -> part.put(column, (String) whole.get(column)));
        part.put("rank", model.getKey().rank()).put("model_number", model.getKey().number());
        table.write(part.has("status") ? part : part.status(Status.OK));
      }
    }
    listed.clear();
    return failures;
  }

  /** Returns a target's row. */
  public static Row row(Ranking ranking) {
    return row(ranking, ranking.best())
        .put("models", ranking.entries().size())
        .put("agreement", Columns.rounded(ranking.agreement().orElse(Double.NaN)))
        .put("call", ranking.call().map(call -> call.name().toLowerCase(Locale.ROOT)).orElse(null));
  }

  /** Returns a model's row. */
  public static Row row(Ranking ranking, Ranking.Entry entry) {
    Row row =
        Columns.withConfidence(Columns.estimates(entry::estimate), entry.confidence())
            .put("target", ranking.target())
            .put("rank", entry.rank())
            .put("model", entry.name())
            .put("model_number", entry.number())
            .put("cluster", entry.cluster())
            .put("cluster_size", entry.clusterSize())
            .put("evidence", Evidence.join(entry.evidence()))
            .put("note", entry.note().orElse(null));
    return row.has("status") ? row : row.status(Status.OK);
  }
}
