package bio.egg.report.internal;

import bio.egg.assess.table.Table;
import bio.egg.assess.table.TableException;
import bio.egg.report.internal.Plot.Point;
import bio.egg.report.internal.Plot.Series;
import bio.egg.train.internal.metrics.Outcome;
import bio.egg.train.internal.metrics.Truth;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;

/** Draws tables of training and of evaluation as SVG. */
public final class Plots {
  private static final int COLUMNS = 2;
  private static final int BINS = 10;
  private static final Series PERFECT =
      new Series("perfect", true, List.of(new Point(0, 0), new Point(1, 1)));

  private Plots() {}

  /** The losses of each stage in the curve tables that training writes. */
  public static String learningCurves(List<Path> tables) throws IOException {
    List<Plot> plots = new ArrayList<>();
    for (Path file : tables) {
      Map<String, List<Table.Line>> stages = new LinkedHashMap<>();
      for (Table.Line line : Table.read(file, "stage", "epoch", "training_loss").lines()) {
        stages.computeIfAbsent(line.text("stage"), stage -> new ArrayList<>()).add(line);
      }
      for (Map.Entry<String, List<Table.Line>> stage : stages.entrySet()) {
        Series training = losses("training", stage.getValue());
        if (training.points().isEmpty()) {
          throw new TableException(file, "stage " + stage.getKey() + " has no losses");
        }
        String title = (tables.size() > 1 ? name(file) + ": " : "") + stage.getKey();
        plots.add(
            new Plot(
                title, "epoch", "loss", List.of(training, losses("validation", stage.getValue()))));
      }
    }
    return picture(plots);
  }

  private static Series losses(String set, List<Table.Line> epochs) throws TableException {
    List<Point> points = new ArrayList<>();
    for (Table.Line epoch : epochs) {
      double loss = epoch.numberOrNaN(set + "_loss");
      if (!Double.isNaN(loss)) {
        points.add(new Point(epoch.number("epoch"), loss));
      }
    }
    return new Series(set, true, points);
  }

  /**
   * True against predicted scores, for each predictor and score. A line shows the calibration: the
   * means of ten groups of equally many models, in the order of their predictions.
   */
  public static String accuracy(Truth truth, List<Path> predictions) throws IOException {
    List<Plot> plots = new ArrayList<>();
    for (Path file : predictions) {
      truth
          .pairs(file)
          .forEach(
              (score, pairs) -> {
                List<Point> points =
                    pairs.stream()
                        .sorted(Comparator.comparingDouble(Outcome::predicted))
                        .map(pair -> new Point(pair.predicted(), pair.truth()))
                        .toList();
                plots.add(
                    new Plot(
                        name(file) + ": " + score,
                        "predicted",
                        "true",
                        List.of(
                            PERFECT,
                            new Series("models", false, points),
                            new Series("calibration", true, means(points)))));
              });
    }
    return picture(plots);
  }

  /** Equal predictions stay in one group, since their order means nothing. */
  static List<Point> means(List<Point> sorted) {
    List<Point> means = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= sorted.size(); end++) {
      if (end == sorted.size()
          || ((long) BINS * (end - start) >= sorted.size()
              && sorted.get(end).x() > sorted.get(end - 1).x())) {
        List<Point> group = sorted.subList(start, end);
        means.add(
            new Point(
                group.stream().mapToDouble(Point::x).average().orElseThrow(),
                group.stream().mapToDouble(Point::y).average().orElseThrow()));
        start = end;
      }
    }
    return means;
  }

  private static String name(Path file) {
    return FilenameUtils.getBaseName(file.toString());
  }

  private static String picture(List<Plot> plots) {
    if (plots.isEmpty()) {
      throw new IllegalArgumentException("the tables hold nothing to plot");
    }
    int width = Plot.SIZE * Math.min(COLUMNS, plots.size());
    int height = Plot.SIZE * ((plots.size() + COLUMNS - 1) / COLUMNS) + 8;
    return IntStream.range(0, plots.size())
        .mapToObj(i -> plots.get(i).svg(Plot.SIZE * (i % COLUMNS), Plot.SIZE * (i / COLUMNS)))
        .collect(
            Collectors.joining(
                "",
                "<svg xmlns='http://www.w3.org/2000/svg' width='"
                    + width
                    + "' height='"
                    + height
                    + "' font-family='sans-serif' font-size='12' text-anchor='middle'>\n<rect width='100%' height='100%' fill='white'/>\n",
                "</svg>\n"));
  }
}
