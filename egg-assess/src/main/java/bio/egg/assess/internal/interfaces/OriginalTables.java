package bio.egg.assess.internal.interfaces;

import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Input;
import bio.egg.assess.internal.read.PredictionReader;
import bio.egg.assess.internal.read.Result;
import bio.egg.assess.table.Row;
import bio.egg.assess.table.TableWriter;
import bio.egg.core.internal.io.AtomicFiles;
import bio.egg.piscore.PiScore;
import bio.egg.piscore.features.Feature;
import bio.egg.piscore.features.FeatureValues;
import bio.egg.structure.Sides;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the files of the original PI-score program, with its names, headers and rounding. */
public final class OriginalTables {
  // The spelling and the spaces are the original's, and scripts rely on them.
  private static final String FEATURE_HEADER =
      "pdb,interface,Num_intf_residues,Polar,Hydrophobhic,Charged,contact_pairs, sc, hb, sb, int_solv_en, int_area, pvalue";
  private static final String SCORE_HEADER = "#PDB,chains,predicted_class,pi_score";

  /** The original has a colon between hours and minutes, which Windows does not allow in a name. */
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("MM.dd.yy_HH-mm", Locale.ROOT);

  private static final List<Feature> FEATURES =
      Feature.PAPER.stream().filter(feature -> feature != Feature.CONSERVED).toList();

  private OriginalTables() {}

  /**
   * Scores a batch into new files {@code intf_features_STAMP.csv}, {@code
   * filter_intf_features_STAMP.csv} and {@code pi_score_STAMP.txt}. As in the original, the last
   * two have only the interfaces with every feature, and so have matching rows.
   *
   * @return the number of inputs that failed
   */
  public static int write(PiScoreJob job, Batch batch, Path folder, LocalDateTime now)
      throws IOException {
    List<List<Result<List<Row>>>> files = new ArrayList<>();
    int failures =
        batch.run(
            PredictionReader.structuresOnly()
                .results(
                    model ->
                        job.score(model.structure()).stream().map(OriginalTables::row).toList()),
            (input, models) -> files.add(models));
    failures +=
        (int)
            files.stream()
                .filter(models -> models.stream().anyMatch(model -> model.failure() != null))
                .count();
    List<Row> all = named(files);
    List<String> columns =
        Stream.concat(Stream.of("pdb", "interface"), FEATURES.stream().map(Feature::column))
            .toList();
    List<Row> complete = all.stream().filter(row -> columns.stream().allMatch(row::has)).toList();
    String time = STAMP.format(now);
    String stamp = time;
    for (int run = 2; Files.exists(folder.resolve("intf_features_" + stamp + ".csv")); run++) {
      stamp = time + "_" + run;
    }
    write(folder.resolve("intf_features_" + stamp + ".csv"), FEATURE_HEADER, columns, all);
    write(
        folder.resolve("filter_intf_features_" + stamp + ".csv"),
        FEATURE_HEADER,
        columns,
        complete);
    write(
        folder.resolve("pi_score_" + stamp + ".txt"),
        SCORE_HEADER,
        List.of("pdb", "interface", "class", "pi_score"),
        complete);
    return failures;
  }

  /**
   * Names each row after its file, or after the whole path where files of several folders share a
   * name.
   */
  private static List<Row> named(List<List<Result<List<Row>>>> files) {
    Map<String, Long> namesakes =
        files.stream()
            .collect(
                Collectors.groupingBy(
                    models -> Input.stem(models.get(0).name()), Collectors.counting()));
    List<Row> rows = new ArrayList<>();
    for (List<Result<List<Row>>> models : files) {
      String path = models.get(0).name();
      String name = namesakes.getOrDefault(Input.stem(path), 0L) > 1 ? path : Input.stem(path);
      for (Result<List<Row>> model : models) {
        for (Row row : Objects.requireNonNullElse(model.value(), List.<Row>of())) {
          rows.add(row.put("pdb", models.size() == 1 ? name : name + "_" + model.number()));
        }
      }
    }
    return rows;
  }

  private static Row row(PiScore score) {
    Sides sides = score.contact().sides();
    FeatureValues values = score.contact().features();
    Row row =
        new Row()
            .put("interface", String.join("+", sides.b()) + "_" + String.join("+", sides.a()))
            .put("class", score.value() > 0 ? 1 : -1)
            .put("pi_score", round(score.value(), 2).stripTrailingZeros());
    FEATURES.stream()
        .filter(values::has)
        .forEach(feature -> row.put(feature.column(), round(feature, values.get(feature))));
    return row;
  }

  private static BigDecimal round(Feature feature, double value) {
    return switch (feature) {
      case POLAR, HYDROPHOBIC, CHARGED -> round(value, 3).stripTrailingZeros();
      case SC -> round(value, 3);
      case SOLVATION_ENERGY, AREA, P_VALUE -> round(value, 2);
      default -> round(value, 0);
    };
  }

  private static BigDecimal round(double value, int decimals) {
    return BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP);
  }

  private static void write(Path file, String header, List<String> columns, List<Row> rows)
      throws IOException {
    AtomicFiles.write(file, out -> TableWriter.csvUnder(out, header, columns).finishWith(rows));
  }
}
