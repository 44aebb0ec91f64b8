package bio.egg.study.internal;

import bio.egg.assess.table.Row;
import bio.egg.train.internal.metrics.BinaryMetrics;
import bio.egg.train.internal.metrics.Metrics;
import bio.egg.train.internal.metrics.Outcome;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * How PI-scores agree with the true scores of CASP pools. A model scores the mean of its
 * interfaces, weighted by area, and is right if its QS-best is 0.5 or more. Models with no
 * interface are left out.
 */
final class PoolAgreement {
  static final List<String> COLUMNS =
      List.of(
          "model",
          "target",
          "models",
          "right",
          "accuracy",
          "auc",
          "pearson",
          "spearman",
          "top1_loss");

  private static final double RIGHT = 0.5;

  private PoolAgreement() {}

  /** A row for each target. */
  static List<Row> of(
      String model, List<LabelledInterface> interfaces, ToDoubleFunction<LabelledInterface> score) {
    Map<String, List<Outcome>> pools = new TreeMap<>();
    interfaces.stream()
        .filter(each -> each.kind() == LabelledInterface.Kind.POOL)
        .collect(
            Collectors.groupingBy(
                LabelledInterface::origin, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (origin, own) -> {
              double area = own.stream().mapToDouble(LabelledInterface::area).sum();
              double mean =
                  own.stream()
                      .mapToDouble(each -> each.area() / area * score.applyAsDouble(each))
                      .sum();
              // Rounded, so that equal scores still tie after the weighting.
              pools
                  .computeIfAbsent(origin.target(), target -> new ArrayList<>())
                  .add(new Outcome(origin.target(), (float) mean, origin.qsBest()));
            });
    List<Row> rows = new ArrayList<>();
    pools.forEach(
        (target, pool) -> {
          BinaryMetrics calls =
              BinaryMetrics.of(
                  pool.stream().mapToDouble(Outcome::predicted).toArray(),
                  i -> pool.get(i).truth() >= RIGHT);
          Metrics ranking = Metrics.of(pool);
          rows.add(
              new Row()
                  .put("model", model)
                  .put("target", target)
                  .put("models", pool.size())
                  .put("right", calls.truePositives() + calls.falseNegatives())
                  .put("accuracy", calls.accuracy())
                  .put("auc", calls.auc())
                  .put("pearson", ranking.pearson())
                  .put("spearman", ranking.spearman())
                  .put("top1_loss", ranking.top1Loss()));
        });
    return rows;
  }
}
