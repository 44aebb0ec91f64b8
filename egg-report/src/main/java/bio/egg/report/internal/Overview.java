package bio.egg.report.internal;

import bio.egg.assess.Ranking;
import bio.egg.assess.Screen;
import bio.egg.assess.internal.jobs.RankTable;
import bio.egg.assess.table.Row;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;

/** The rows of {@code egg rank}, as {@code lists.js} reads them. */
final class Overview {
  private static final List<String> OF_MODEL = columns(RankTable.Per.MODEL);
  private static final List<String> OF_TARGET = columns(RankTable.Per.TARGET);

  private Overview() {}

  private static List<String> columns(RankTable.Per per) {
    return new RankTable(per, /* top= */ 0, /* copies= */ false).columns();
  }

  /**
   * Lists each target's row and its models' rows, and the failures.
   *
   * @param turns each model's place in the order in which models get details, from 1
   */
  static ObjectNode of(Screen screen, Map<Ranking.Entry, Integer> turns) {
    ObjectNode overview = JsonNodeFactory.instance.objectNode();
    OF_MODEL.forEach(overview.putArray("modelColumns")::add);
    OF_TARGET.forEach(overview.putArray("jobColumns")::add);
    ArrayNode jobs = overview.putArray("jobs");
    for (Ranking ranking : screen.rankings()) {
      ArrayNode models = addRow(jobs, OF_TARGET, RankTable.row(ranking)).putArray("ranking");
      for (Ranking.Entry entry : ranking.entries()) {
        ArrayNode copies =
            addRow(models, OF_MODEL, RankTable.row(ranking, entry))
                .put("turn", turns.get(entry))
                .putArray("copies");
        entry
            .copies()
            .forEach(
                copy ->
                    copies
                        .addObject()
                        .put("model", copy.name())
                        .put("model_number", copy.number()));
      }
    }
    ArrayNode failures = overview.putArray("failures");
    for (Screen.Rejected rejected : screen.failures()) {
      failures
          .addObject()
          .put("model", rejected.name())
          .put("model_number", rejected.number() == 0 ? null : rejected.number())
          .put("status", rejected.failure().status().toString())
          .put("note", rejected.failure().message());
    }
    return overview;
  }

  /** The cells stand without their columns' names, which would be most of a large page. */
  private static ObjectNode addRow(ArrayNode rows, List<String> columns, Row row) {
    ObjectNode node = rows.addObject();
    ArrayNode cells = node.putArray("cells");
    columns.forEach(column -> cells.addPOJO(row.get(column)));
    return node;
  }
}
