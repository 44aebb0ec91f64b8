package bio.egg.train.internal.fit;

import bio.egg.assess.internal.evidence.Clue;
import bio.egg.assess.internal.evidence.Formula;
import bio.egg.assess.internal.pool.Jury;
import bio.egg.assess.internal.pool.Likeness;
import bio.egg.assess.internal.pool.PoolKind;
import bio.egg.assess.table.Table;
import bio.egg.assess.table.TableException;
import bio.egg.core.Engine;
import bio.egg.structure.compare.Score;
import bio.egg.structure.internal.io.Compression;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Labelled pools without coordinates: tables of models, and matrices of their likeness. Another
 * program's score, through a fitted curve, stands in for the networks' estimates.
 */
final class MatrixPools {
  /** One predictor's samples have this column, which stands in for their estimates. */
  private static final String CONFIDENCE = "ranking_confidence";

  /** In other pools this one does. */
  private static final String SCORE = "voroif_gnn";

  private static final Map<Score, String> TRUTH =
      Map.of(Score.TM_SCORE, "tm_score", Score.QS_BEST, "qs");

  /** A pool, whose files start with {@code stem}. */
  private record Listed(
      String kind,
      String target,
      boolean fitted,
      Path stem,
      boolean samples,
      List<Map<Clue, Double>> clues,
      Map<Score, List<Double>> truth) {}

  private MatrixPools() {}

  /**
   * Reads the pools that a folder's {@code pools.tsv} lists.
   *
   * @param withTest whether to read those of the part {@code test}, which are never fitted on
   */
  static List<Ballot> read(Path folder, boolean withTest, Engine engine) throws IOException {
    List<Listed> pools = new ArrayList<>();
    for (Table.Line line :
        Table.read(folder.resolve("pools.tsv"), "kind", "target", "part").lines()) {
      boolean fitted = !line.text("part").equalsIgnoreCase("test");
      if (fitted || withTest) {
        pools.add(listed(folder, line.text("kind"), line.text("target"), fitted));
      }
    }
    Map<List<Object>, Formula> curves = new HashMap<>();
    List<Ballot> ballots = new ArrayList<>();
    for (Listed pool : pools) {
      Function<Score, Formula> curve =
          score ->
              curves.computeIfAbsent(
                  List.of(pool.kind, score), key -> curve(pools, pool.kind, score));
      Formula merit =
          curve.apply(pool.truth.containsKey(Score.QS_BEST) ? Score.QS_BEST : Score.TM_SCORE);
      int[] order =
          IntStream.range(0, pool.clues.size())
              .boxed()
              .sorted(Comparator.comparingDouble(model -> -merit.share(pool.clues.get(model))))
              .mapToInt(model -> model)
              .toArray();
      Function<Formula, double[]> estimates =
          formula ->
              Arrays.stream(order)
                  .mapToDouble(model -> formula.share(pool.clues.get(model)))
                  .toArray();
      Jury jury = new Jury(estimates.apply(merit), likeness(pool, order), engine);
      pool.truth.forEach(
          (score, truth) -> {
            double[] own = estimates.apply(curve.apply(score));
            ballots.add(
                new Ballot(
                    pool.kind,
                    pool.target,
                    pool.target,
                    score,
                    pool.samples ? PoolKind.SAMPLES : PoolKind.mixed(own.length, jury.poses()),
                    jury.votes(score, own),
                    List.of(),
                    Arrays.stream(order).mapToObj(truth::get).toList(),
                    pool.fitted));
          });
    }
    return ballots;
  }

  private static Listed listed(Path folder, String kind, String target, boolean fitted)
      throws IOException {
    Path stem = folder.resolve(kind).resolve(target);
    Table table = Table.read(Path.of(stem + ".tsv"), "tm_score", SCORE + "|" + CONFIDENCE);
    List<Map<Clue, Double>> clues = new ArrayList<>();
    Map<Score, List<Double>> truth = new EnumMap<>(Score.class);
    for (Table.Line line : table.lines()) {
      double given = line.numberOrNaN(table.has(CONFIDENCE) ? CONFIDENCE : SCORE);
      // A score from 0 to 1 is spread over the logits that estimates have.
      clues.add(Map.of(Clue.NETWORK, Double.isNaN(given) ? 0 : 4 * given));
      for (Map.Entry<Score, String> column : TRUTH.entrySet()) {
        if (table.has(column.getValue())) {
          truth
              .computeIfAbsent(column.getKey(), score -> new ArrayList<>())
              .add(line.number(column.getValue()));
        }
      }
    }
    return new Listed(kind, target, fitted, stem, table.has(CONFIDENCE), clues, truth);
  }

  /** A score of 0 means that the program gave none, so it does not shape the curve. */
  private static Formula curve(List<Listed> pools, String kind, Score score) {
    List<Lesson> lessons = new ArrayList<>();
    for (Listed pool : pools) {
      List<Double> truth =
          pool.fitted && pool.kind.equals(kind)
              ? pool.truth.getOrDefault(score, List.of())
              : List.of();
      for (int model = 0; model < truth.size(); model++) {
        if (pool.clues.get(model).getOrDefault(Clue.NETWORK, 0.0) > 0) {
          lessons.add(
              new Lesson(
                  kind,
                  pool.target,
                  List.of(),
                  1.0 / truth.size(),
                  pool.clues.get(model),
                  truth.get(model)));
        }
      }
    }
    return Curves.ofChance(lessons, List.of(Clue.NETWORK));
  }

  private static Likeness likeness(Listed pool, int[] order) throws IOException {
    float[][] tm = matrix(Path.of(pool.stem + ".tm.tsv.gz"), order.length);
    float[][] qs = matrix(Path.of(pool.stem + ".qs.tsv.gz"), order.length);
    return (score, references) ->
        model -> {
          float[] row = new float[references.length];
          for (int i = 0; i < row.length; i++) {
            row[i] = (score == Score.TM_SCORE ? tm : qs)[order[model]][order[references[i]]];
          }
          return row;
        };
  }

  /** Reads a square matrix in per cent, with no header. */
  private static float[][] matrix(Path file, int size) throws IOException {
    float[][] matrix = new float[size][size];
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(Compression.open(file), StandardCharsets.UTF_8))) {
      for (int row = 0; row < size; row++) {
        String[] cells = Objects.requireNonNullElse(lines.readLine(), "").split("\t", -1);
        if (cells.length != size) {
          throw new TableException(
              file, row + 1L, "expected " + size + " numbers, one for each model");
        }
        for (int column = 0; column < size; column++) {
          matrix[row][column] = NumberUtils.toFloat(cells[column], -1) / 100;
          if (!(matrix[row][column] >= 0 && matrix[row][column] <= 1)) {
            throw new TableException(
                file, row + 1L, "'" + cells[column] + "' is not a number from 0 to 100");
          }
        }
      }
    }
    return matrix;
  }
}
