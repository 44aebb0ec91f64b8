package bio.egg.core.internal.nn;

import bio.egg.core.Index;
import bio.egg.core.Ops;
import bio.egg.core.Parameters;
import bio.egg.core.Rows;
import bio.egg.core.Value;
import bio.egg.core.nn.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A fully connected network built from {@link Step}s. The parameters of step n, from 0, are named
 * {@code n.weight} and so on. Joined inputs are never copied side by side, and a ReLU is done in
 * the pass that adds the bias.
 */
public final class Mlp {
  /** What a step sees: the outputs so far, each in parts, of which the first is the input. */
  private record Pass(List<List<Rows>> outputs, @Nullable Value side, @Nullable Index graphs) {
    Value last() {
      return Ops.concatenate(outputs.get(outputs.size() - 1).stream().map(Rows::toValue).toList());
    }
  }

  private final List<Function<Pass, Value>> layers = new ArrayList<>();
  private final int outputs;

  /** Builds a network on {@code inputs} columns. With no steps it returns its input. */
  public Mlp(Parameters parameters, int inputs, List<Step> steps) {
    this(parameters, inputs, 0, steps);
  }

  /** Builds a network whose dense layers may also read a side input of {@code side} columns. */
  public Mlp(Parameters parameters, int inputs, int side, List<Step> steps) {
    List<Integer> widths = new ArrayList<>(List.of(inputs));
    int fusedRelu = -1;
    for (int n = 0; n < steps.size(); n++) {
      Parameters own = parameters.within(Integer.toString(n));
      Step step = steps.get(n);
      int width = widths.get(n);
      if (step instanceof Step.Dense dense) {
        for (int skip : dense.skips()) {
          if (skip < 0 || skip >= n) {
            throw new IllegalArgumentException(
                "step " + (n + 1) + " skips from output " + skip + ", which is not an earlier one");
          }
          width += widths.get(skip);
        }
        if (dense.side() && side == 0) {
          throw new IllegalArgumentException(
              "step " + (n + 1) + " reads a side input, but this network has none");
        }
        fusedRelu = reluAfter(steps, n);
        layers.add(
            dense(
                new Linear(own, width + (dense.side() ? side : 0), dense.width()),
                dense,
                fusedRelu >= 0));
        width = dense.width();
      } else if (step instanceof Step.Activate activate) {
        layers.add(n == fusedRelu ? Pass::last : pass -> pass.last().apply(activate.function()));
      } else if (step instanceof Step.Dropout dropout) {
        layers.add(pass -> pass.last().dropout(dropout.rate()));
      } else {
        layers.add(norm(own, width, ((Step.Normalise) step).over()));
      }
      widths.add(width);
    }
    outputs = widths.get(steps.size());
  }

  /**
   * Returns the step of a ReLU that can be done within a dense layer, or -1. Only dropout may lie
   * between the two, and no skip may read an output between them.
   */
  private static int reluAfter(List<Step> steps, int dense) {
    for (int n = dense + 1; n < steps.size(); n++) {
      int output = n;
      if (steps.stream()
          .anyMatch(step -> step instanceof Step.Dense later && later.skips().contains(output))) {
        break;
      }
      if (!(steps.get(n) instanceof Step.Dropout)) {
        return steps.get(n).equals(Step.RELU) ? n : -1;
      }
    }
    return -1;
  }

  private static Function<Pass, Value> dense(Linear linear, Step.Dense step, boolean rectify) {
    return pass -> {
      List<Rows> parts = new ArrayList<>(pass.outputs.get(pass.outputs.size() - 1));
      step.skips().forEach(skip -> parts.addAll(pass.outputs.get(skip)));
      if (step.side()) {
        parts.add(Rows.of(Objects.requireNonNull(pass.side, "the side input")));
      }
      return linear.apply(parts, rectify);
    };
  }

  private static Function<Pass, Value> norm(Parameters parameters, int width, Step.Over over) {
    return switch (over) {
      case LAYER -> {
        LayerNorm norm = new LayerNorm(parameters, width);
        yield pass -> norm.apply(pass.last());
      }
      case BATCH -> {
        BatchNorm norm = new BatchNorm(parameters, width);
        yield pass -> norm.apply(pass.last());
      }
      case GRAPH -> {
        GraphNorm norm = new GraphNorm(parameters, width);
        yield pass -> {
          if (pass.graphs == null) {
            throw new IllegalArgumentException("a graph norm can only be used on nodes or edges");
          }
          return norm.apply(pass.last(), pass.graphs);
        };
      }
    };
  }

  /** Returns the width of its output. */
  public int outputs() {
    return outputs;
  }

  /** Runs the network on each row. */
  public Value apply(Value x) {
    return apply(List.of(Rows.of(x)), null, null);
  }

  /**
   * Runs the network on parts that stand side by side.
   *
   * @param side the side input, if the network has one
   * @param graphs each row's graph, if the network has a graph norm
   */
  public Value apply(List<Rows> parts, @Nullable Value side, @Nullable Index graphs) {
    return parts
        .get(0)
        .value()
        .tape()
        .scoped(
            () -> {
              Pass pass = new Pass(new ArrayList<>(List.of(parts)), side, graphs);
              for (Function<Pass, Value> layer : layers) {
                pass.outputs.add(List.of(Rows.of(layer.apply(pass))));
              }
              return pass.last();
            });
  }
}
