package bio.egg.study.internal;

import bio.egg.assess.internal.interfaces.PiScoreJob;
import bio.egg.assess.table.Row;
import bio.egg.assess.table.Table;
import bio.egg.assess.table.TableException;
import bio.egg.assess.table.TableWriter;
import bio.egg.piscore.features.Feature;
import bio.egg.piscore.features.FeatureValues;
import bio.egg.structure.Sides;
import bio.egg.study.internal.LabelledInterface.Kind;
import bio.egg.study.internal.LabelledInterface.Origin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Stores measured interfaces as a TSV table, which other programs can read too. */
final class InterfaceTable {
  private static final int VERSION = 1;
  private static final List<String> COLUMNS =
      Stream.of(
              Stream.of(
                  "set", "file", "target", "family", "method", "qs_best", "side_a", "side_b",
                  "large"),
              Stream.of(Feature.values()).map(Feature::column),
              Stream.of("contacts", "format_version"))
          .flatMap(Function.identity())
          .toList();

  private InterfaceTable() {}

  /** Writes a table. */
  static void write(Path file, List<LabelledInterface> interfaces) throws IOException {
    List<Row> rows = new ArrayList<>();
    for (LabelledInterface each : interfaces) {
      Origin origin = each.origin();
      Row row =
          PiScoreJob.row(each.sides())
              .put("set", origin.kind().name().toLowerCase(Locale.ROOT))
              .put("file", origin.file())
              .put("target", origin.target())
              .put("family", origin.family())
              .put("method", origin.method())
              .put("qs_best", origin.qsBest())
              .put("large", each.large() ? 1 : 0)
              .put("contacts", each.contacts())
              .put("format_version", VERSION);
      PiScoreJob.putFeatures(each.features(), row);
      rows.add(row);
    }
    TableWriter.writeFile(file, COLUMNS, rows);
  }

  /** Reads a table. */
  static List<LabelledInterface> read(Path file) throws IOException {
    List<LabelledInterface> interfaces = new ArrayList<>();
    for (Table.Line line : Table.read(file, COLUMNS.toArray(String[]::new)).lines()) {
      if (line.number("format_version") > VERSION) {
        throw line.error("written by a later release; upgrade EGG");
      }
      Map<Feature, Double> values = new EnumMap<>(Feature.class);
      for (Feature feature : Feature.values()) {
        values.put(feature, line.numberOrNaN(feature.column()));
      }
      Origin origin =
          new Origin(
              kind(line),
              line.text("file"),
              line.text("target"),
              line.text("family"),
              line.text("method"),
              line.numberOrNaN("qs_best"));

      interfaces.add(
          new LabelledInterface(
              origin,
              sides(line),
              line.number("large") > 0,
              line.text("contacts"),
              new FeatureValues(values)));
    }
    return interfaces;
  }

  private static Sides sides(Table.Line line) throws TableException {
    try {
      return Sides.parse(line.text("side_a") + ":" + line.text("side_b"));
    } catch (IllegalArgumentException e) {
      throw line.error(String.valueOf(e.getMessage()));
    }
  }

  private static Kind kind(Table.Line line) throws TableException {
    String name = line.text("set");
    return Stream.of(Kind.values())
        .filter(kind -> kind.name().equalsIgnoreCase(name))
        .findAny()
        .orElseThrow(() -> line.error("there is no set " + name));
  }
}
