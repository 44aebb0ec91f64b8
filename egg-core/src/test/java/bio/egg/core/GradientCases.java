package bio.egg.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.core.internal.tensor.Array;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One small computation for each differentiable operation, on indices with repeats and gaps. */
public final class GradientCases {
  private GradientCases() {}

  /** Five nodes, seven edges and a weight; node 4 has no edge. */
  private record Inputs(
      Value x, Value y, Value edges, Value row, Value weight, Index source, Index target) {}

  private static Map<String, Function<Inputs, Value>> cases() {
    Map<String, Function<Inputs, Value>> cases = new LinkedHashMap<>();
    cases.put("scale", in -> in.x.scale(-2, 1));
    cases.put(
        "plus", in -> in.x.plus(in.y).minus(in.row).plus(in.y.columns(1, 1)).minus(in.x.mean()));
    cases.put("times", in -> in.x.times(in.y).times(in.row).times(in.y.columns(2, 1)).times(in.x));
    cases.put("divided by", in -> in.x.dividedBy(in.y.scale(1, 2)).dividedBy(in.row.scale(1, -2)));
    cases.put("square root", in -> in.x.scale(1, 2).sqrt());
    cases.put("minimum", in -> in.x.minimum(in.y).plus(in.y.minimum(in.row)));
    cases.put("bounds", in -> in.x.atMost(0.5).atLeast(-0.5));
    cases.put("sums", in -> in.x.rowSums().times(in.y.columnSums().sum()));
    cases.put(
        "views",
        in -> in.x.columns(1, 2).reshape(2, 5).rows(1, 1).times(in.y.reshape(4, 5).rows(2, 1)));
    cases.put("products", in -> in.x.matmulTransposed(in.y).matmul(in.x));
    cases.put(
        "products by head",
        in -> Ops.matmulByHead(Ops.matmulByHead(in.x, in.weight, 2, false), in.weight, 2, true));
    cases.put("mix", in -> Ops.mix(in.x, in.y, in.x.columns(1, 1)));
    cases.put("dropout", in -> in.x.dropout(0.4));
    for (Activation f : Activation.values()) {
      cases.put(
          f.name(),
          in -> (f == Activation.LOG || f == Activation.RSQRT ? in.x.scale(1, 2) : in.x).apply(f));
    }
    cases.put("concatenate", in -> Ops.concatenate(List.of(in.x, in.y, in.x)));
    cases.put(
        "add",
        in ->
            Ops.add(
                List.of(new Rows(in.x, in.source), new Rows(in.x, in.target), Rows.of(in.edges))));
    cases.put(
        "linear",
        in ->
            Ops.linear(
                List.of(new Rows(in.x, in.source), Rows.of(in.edges), new Rows(in.y, in.target)),
                in.weight,
                in.row,
                true));
    cases.put(
        "linear with no bias",
        in ->
            Ops.linear(
                List.of(Rows.of(in.x), Rows.of(in.y), Rows.of(in.x)), in.weight, null, false));
    cases.put(
        "segment mean",
        in -> Ops.segmentMean(in.edges, in.source).plus(Ops.segmentSum(in.edges, in.target)));
    cases.put("softmax", in -> Ops.segmentSoftmax(in.edges, in.source));
    cases.put("log softmax", in -> Ops.segmentLogSoftmax(in.edges, in.source));
    cases.put(
        "edge dot",
        in ->
            Ops.edgeDot(in.x, in.target, new Rows(in.y, in.source), 2)
                .plus(Ops.edgeDot(in.x, in.source, Rows.of(in.edges), 2)));
    cases.put(
        "edge sum",
        in ->
            Ops.edgeSum(in.edges.columns(0, 2), new Rows(in.x, in.source), in.target)
                .plus(Ops.edgeSum(in.edges.columns(3, 1), Rows.of(in.edges), in.source)));
    cases.put("layer norm", in -> Ops.layerNorm(in.x, in.row, in.y.rows(0, 1), 0.1f));
    return cases;
  }

  static Set<String> names() {
    return cases().keySet();
  }

  static void check(Engine engine, String name) {
    Parameters parameters = new Parameters();
    Parameter x = parameters.uniform("x", 5, 4, 1);
    Parameter y = parameters.uniform("y", 5, 4, 1);
    Parameter edges = parameters.uniform("edges", 7, 4, 1);
    Parameter row = parameters.uniform("row", 1, 4, 1);
    Parameter weight = parameters.uniform("weight", 4, 12, 1);
    Function<Inputs, Value> computation = cases().get(name);
    check(
        engine,
        parameters,
        tape ->
            computation.apply(
                new Inputs(
                    tape.parameter(x).times(1),
                    tape.parameter(y),
                    tape.parameter(edges).times(1),
                    tape.parameter(row),
                    tape.parameter(weight),
                    tape.index(new int[] {3, 0, 0, 2, 3, 3, 1}, 5),
                    tape.index(new int[] {0, 0, 1, 1, 1, 3, 3}, 5))));
  }

  /** Compares each parameter's gradient with central differences along two random directions. */
  public static void check(
      Engine engine, Parameters parameters, Function<Tape, Value> computation) {
    try (Weights weights = Weights.random(engine, parameters, 3)) {
      loss(weights, computation, true);
      Map<String, Array> start = weights.toArrays();
      SplittableRandom random = new SplittableRandom(5);
      double largest = 0;
      for (Parameter p : parameters.all()) {
        for (int trial = 0; p.isLearned() && trial < 2; trial++) {
          float[] gradient = engine.download(weights.gradient(p));
          double[] direction = random.doubles(gradient.length, -1, 1).toArray();
          double exact =
              IntStream.range(0, gradient.length)
                  .mapToDouble(i -> gradient[i] * direction[i])
                  .sum();
          DoubleUnaryOperator lossAt =
              step -> {
                float[] moved = start.get(p.name()).floats();
                for (int i = 0; i < moved.length; i++) {
                  moved[i] += (float) (step * direction[i]);
                }
                Map<String, Array> arrays = new HashMap<>(start);
                arrays.put(p.name(), Array.of(moved, p.rows(), p.columns()));
                try (Weights other = Weights.of(engine, parameters, arrays)) {
                  return loss(other, computation, false);
                }
              };
          double estimate = (lossAt.applyAsDouble(1e-3) - lossAt.applyAsDouble(-1e-3)) / 2e-3;
          assertThat(exact)
              .as(p.name())
              .isCloseTo(estimate, within(2e-3 * (1 + Math.abs(estimate))));
          largest = Math.max(largest, Math.abs(estimate));
        }
      }
      assertThat(largest).isGreaterThan(0.05);
    }
  }

  private static double loss(Weights weights, Function<Tape, Value> computation, boolean backward) {
    try (Tape tape = Tape.training(weights, 9)) {
      Value out = computation.apply(tape);
      float[] values = out.toArray();
      float[] mix = new float[values.length];
      double loss = 0;
      for (int i = 0; i < mix.length; i++) {
        mix[i] = (float) Math.cos(i * 2.4);
        loss += (double) mix[i] * values[i];
      }
      if (backward) {
        tape.backward(out.times(tape.constant(mix, out.rows(), out.columns())).sum());
      }
      return loss;
    }
  }
}
