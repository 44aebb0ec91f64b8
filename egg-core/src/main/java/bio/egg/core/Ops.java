package bio.egg.core;

import bio.egg.core.internal.tensor.Tensor;
import bio.egg.core.internal.tensor.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The differentiable operations on indices and on several values. */
public final class Ops {
  private Ops() {}

  /** Returns the values side by side. */
  public static Value concatenate(List<Value> parts) {
    Value first = parts.get(0);
    if (parts.size() == 1) {
      return first;
    }
    Engine engine = first.engine();
    Tensor out = first.tape().allocate(first.rows(), parts.stream().mapToInt(Value::columns).sum());
    int column = 0;
    for (Value part : parts) {
      first.require(part.rows() == first.rows(), "join", part.tensor());
      engine.scale(part.tensor(), 1, 0, out.columns(column, part.columns()), Write.SET);
      column += part.columns();
    }
    return first
        .tape()
        .record(
            out,
            parts,
            g -> {
              int from = 0;
              for (Value part : parts) {
                Tensor slice = g.columns(from, part.columns());
                part.addGradient((into, write) -> engine.scale(slice, 1, 0, into, write));
                from += part.columns();
              }
            });
  }

  /** Returns the rows that {@code index} names. */
  public static Value gather(Value x, Index index) {
    return new Rows(x, index).toValue();
  }

  /** Returns the sum of terms of one shape, in one pass. */
  public static Value add(List<Rows> terms) {
    Value first = terms.get(0).value();
    Engine engine = first.engine();
    Tensor out = first.tape().allocate(terms.get(0).count(), first.columns());
    List<Engine.Term> tensors = new ArrayList<>();
    List<Value> inputs = new ArrayList<>();
    for (Rows term : terms) {
      first.require(
          term.count() == out.rows() && term.value().columns() == out.columns(),
          "add",
          term.value().tensor());
      tensors.add(new Engine.Term(term.value().tensor(), term.index()));
      inputs.add(term.value());
    }
    engine.gather(tensors, false, out, Write.SET);
    return first.tape().record(out, inputs, g -> terms.forEach(term -> backThroughRows(term, g)));
  }

  private static void backThroughRows(Rows rows, Tensor g) {
    Engine engine = rows.value().engine();
    Index index = rows.index();
    rows.value()
        .addGradient(
            (into, write) -> {
              if (index == null) {
                engine.reduce(g, into, write);
              } else {
                engine.segmentSum(g, index, into, write);
              }
            });
  }

  /**
   * Returns {@code [parts] weight' + bias}, then ReLU if {@code rectify}, where the parts stand
   * side by side and the weight has a row for each output. A part with an index is mapped before
   * its rows are picked: once per node, not once per edge. The first such part takes the bias.
   */
  public static Value linear(
      List<Rows> parts, Value weight, @Nullable Value bias, boolean rectify) {
    Tape tape = weight.tape();
    Engine engine = tape.engine();
    Tensor out = tape.allocate(parts.get(0).count(), weight.rows());
    List<Value> inputs = new ArrayList<>();
    List<Rows> terms = new ArrayList<>();
    List<Consumer<Tensor>> backward = new ArrayList<>();
    Write write = Write.SET;
    Value unusedBias = bias;
    int column = 0;
    for (Rows part : parts) {
      Value x = part.value();
      weight.require(
          part.count() == out.rows() && column + x.columns() <= weight.columns(),
          "map",
          x.tensor());
      Value slice = weight.columns(column, x.columns());
      column += x.columns();
      if (part.index() == null) {
        engine.product(x.tensor(), false, slice.tensor(), true, out, write);
        write = Write.ADD;
        inputs.add(x);
        backward.add(g -> x.backThroughProduct(slice, true, g));
      } else {
        terms.add(new Rows(linear(List.of(Rows.of(x)), slice, unusedBias, false), part.index()));
        unusedBias = null;
      }
    }
    weight.require(column == weight.columns(), "map", column + " input columns");
    inputs.add(weight);
    if (unusedBias != null) {
      weight.require(
          unusedBias.rows() == 1 && unusedBias.columns() == weight.rows(),
          "add a bias to",
          unusedBias.tensor());
      terms.add(Rows.of(unusedBias));
    }
    List<Engine.Term> tensors = new ArrayList<>();
    for (Rows term : terms) {
      tensors.add(new Engine.Term(term.value().tensor(), term.index()));
      inputs.add(term.value());
      backward.add(g -> backThroughRows(term, g));
    }
    if (!tensors.isEmpty()) {
      engine.gather(tensors, rectify, out, write);
    } else if (rectify) {
      engine.apply(Activation.RELU, out, out);
    }
    return tape.record(
        out,
        inputs,
        g -> {
          if (rectify) {
            engine.applyGradient(Activation.RELU, out, g, g, Write.SET);
          }
          backward.forEach(step -> step.accept(g));
        });
  }

  /**
   * Multiplies each head of x, one of {@code heads} equal column ranges, by its own equal range of
   * the weight's rows, transposed on request. The results stand side by side.
   */
  public static Value matmulByHead(Value x, Value weight, int heads, boolean transposed) {
    int inputs = x.columns() / heads;
    int rows = weight.rows() / heads;
    int outputs = transposed ? rows : weight.columns();
    x.require(
        x.columns() % heads == 0
            && weight.rows() % heads == 0
            && inputs == (transposed ? weight.columns() : rows),
        "multiply in " + heads + " heads",
        weight.tensor());
    Tensor out = x.tape().allocate(x.rows(), heads * outputs);
    for (int h = 0; h < heads; h++) {
      x.engine()
          .product(
              x.tensor().columns(h * inputs, inputs),
              false,
              weight.tensor().rows(h * rows, rows),
              transposed,
              out.columns(h * outputs, outputs),
              Write.SET);
    }
    return x.tape()
        .record(
            out,
            List.of(x, weight),
            g -> {
              for (int h = 0; h < heads; h++) {
                x.columns(h * inputs, inputs)
                    .backThroughProduct(
                        weight.rows(h * rows, rows), transposed, g.columns(h * outputs, outputs));
              }
            });
  }

  /** Returns {@code (1 - share) a + share b}, for a column of shares. */
  public static Value mix(Value a, Value b, Value share) {
    a.require(
        a.tensor().hasShapeOf(b.tensor()) && share.rows() == a.rows() && share.columns() == 1,
        "mix",
        b.tensor());
    Engine engine = a.engine();
    Value rest = share.scale(-1, 1);
    Tensor out = a.tape().allocate(a.rows(), a.columns());
    engine.multiply(a.tensor(), rest.tensor(), out, Write.SET);
    engine.multiply(b.tensor(), share.tensor(), out, Write.ADD);
    return a.tape()
        .record(
            out,
            List.of(a, b, share),
            g -> {
              a.addGradient((into, write) -> engine.multiply(g, rest.tensor(), into, write));
              b.addGradient((into, write) -> engine.multiply(g, share.tensor(), into, write));
              Index rows = a.tape().index(IntStream.range(0, a.rows()).toArray(), a.rows());
              rest.addGradient(
                  (into, write) -> engine.edgeDot(g, rows, a.tensor(), null, into, write));
              share.addGradient(
                  (into, write) -> engine.edgeDot(g, rows, b.tensor(), null, into, write));
            });
  }

  /** Returns a row for each segment, the sum of its rows; 0 for an empty one. */
  public static Value segmentSum(Value x, Index index) {
    requireRowPerItem(x, index);
    Tensor out = x.tape().allocate(index.segments(), x.columns());
    x.engine().segmentSum(x.tensor(), index, out, Write.SET);
    return x.tape()
        .record(
            out,
            List.of(x),
            g ->
                x.addGradient(
                    (into, write) ->
                        x.engine().gather(List.of(new Engine.Term(g, index)), false, into, write)));
  }

  /** Returns a row for each segment, the mean of its rows; 0 for an empty one. */
  public static Value segmentMean(Value x, Index index) {
    int[] starts = index.starts();
    float[] shares = new float[index.segments()];
    for (int s = 0; s < shares.length; s++) {
      shares[s] = 1f / Math.max(1, starts[s + 1] - starts[s]);
    }
    return segmentSum(x, index).times(x.tape().column(shares));
  }

  /** Returns the softmax of each column within each segment. */
  public static Value segmentSoftmax(Value x, Index index) {
    requireRowPerItem(x, index);
    Engine engine = x.engine();
    Tensor out = x.tape().allocate(x.rows(), x.columns());
    engine.segmentSoftmax(x.tensor(), index, out);
    // With p the output, the gradient is p g - p sum(p g).
    return x.tape()
        .record(
            out,
            List.of(x),
            g ->
                x.tape()
                    .withScratch(
                        index.segments(),
                        x.columns(),
                        sums -> {
                          engine.multiply(g, out, g, Write.SET);
                          x.addGradient((into, write) -> engine.scale(g, 1, 0, into, write));
                          engine.segmentSum(g, index, sums, Write.SET);
                          engine.scale(sums, -1, 0, sums, Write.SET);
                          engine.gather(List.of(new Engine.Term(sums, index)), false, g, Write.SET);
                          x.addGradient((into, write) -> engine.multiply(g, out, into, write));
                        }));
  }

  /** Returns the logarithm of {@link #segmentSoftmax}, which stays exact where that is tiny. */
  public static Value segmentLogSoftmax(Value x, Index index) {
    // The softmax-weighted mean is within log(n) of the maximum, so the exponential is safe.
    Value fixed = x.detached();
    Value centred =
        x.minus(gather(segmentSum(segmentSoftmax(fixed, index).times(fixed), index), index));
    return centred.minus(
        gather(segmentSum(centred.apply(Activation.EXP), index), index).apply(Activation.LOG));
  }

  /** Returns, for each edge and head, the dot product of row {@code rowOfA} of a and b's row. */
  public static Value edgeDot(Value a, Index rowOfA, Rows b, int heads) {
    Value right = b.value();
    a.require(
        rowOfA.segments() == a.rows()
            && rowOfA.size() == b.count()
            && a.columns() == right.columns()
            && a.columns() % heads == 0,
        "pair in " + heads + " heads",
        right.tensor());
    Engine engine = a.engine();
    Tensor out = a.tape().allocate(rowOfA.size(), heads);
    engine.edgeDot(a.tensor(), rowOfA, right.tensor(), b.index(), out, Write.SET);
    return a.tape()
        .record(
            out,
            List.of(a, right),
            g -> {
              a.addGradient(
                  (into, write) ->
                      engine.edgeSum(g, right.tensor(), b.index(), rowOfA, into, write));
              right.addGradient(
                  (into, write) -> engine.edgeSum(g, a.tensor(), rowOfA, b.index(), into, write));
            });
  }

  /** Returns each segment's sum of the rows of x, weighted head by head; a column is a head. */
  public static Value edgeSum(Value weights, Rows x, Index into) {
    Value values = x.value();
    requireRowPerItem(weights, into);
    weights.require(
        x.count() == into.size() && values.columns() % weights.columns() == 0,
        "weight",
        values.tensor());
    Engine engine = weights.engine();
    Tensor out = weights.tape().allocate(into.segments(), values.columns());
    engine.edgeSum(weights.tensor(), values.tensor(), x.index(), into, out, Write.SET);
    return weights
        .tape()
        .record(
            out,
            List.of(weights, values),
            g -> {
              weights.addGradient(
                  (target, write) ->
                      engine.edgeDot(g, into, values.tensor(), x.index(), target, write));
              values.addGradient(
                  (target, write) ->
                      engine.edgeSum(weights.tensor(), g, into, x.index(), target, write));
            });
  }

  /** Normalises each row, then applies a gain and a bias, each one row. */
  public static Value layerNorm(Value x, Value gain, Value bias, float epsilon) {
    x.require(
        gain.rows() == 1
            && gain.columns() == x.columns()
            && bias.tensor().hasShapeOf(gain.tensor()),
        "normalise",
        gain.tensor());
    Tape tape = x.tape();
    Engine engine = tape.engine();
    Tensor out = tape.allocate(x.rows(), x.columns());
    engine.layerNorm(x.tensor(), gain.tensor(), bias.tensor(), epsilon, out);
    return tape.record(
        out,
        List.of(x, gain, bias),
        g ->
            tape.withScratch(
                x.rows(),
                x.columns(),
                terms -> {
                  BiConsumer<Tensor, Write> back =
                      (into, write) ->
                          engine.layerNormGradient(
                              x.tensor(), gain.tensor(), epsilon, g, terms, into, write);
                  if (x.needsGradient()) {
                    x.addGradient(back);
                  } else {
                    tape.withScratch(
                        x.rows(), x.columns(), unused -> back.accept(unused, Write.SET));
                  }
                  gain.addGradient((into, write) -> engine.reduce(terms, into, write));
                  bias.addGradient((into, write) -> engine.reduce(g, into, write));
                }));
  }

  private static void requireRowPerItem(Value x, Index index) {
    x.require(x.rows() == index.size(), "group", index.size() + " indexed items");
  }
}
