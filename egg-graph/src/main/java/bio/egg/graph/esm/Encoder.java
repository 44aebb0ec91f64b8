package bio.egg.graph.esm;

import bio.egg.core.Activation;
import bio.egg.core.Engine;
import bio.egg.core.Index;
import bio.egg.core.internal.tensor.Tensor;
import bio.egg.core.internal.tensor.Write;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One pass through ESM-2's pre-norm transformer (Lin et al. 2023). No gradient is needed, so it
 * calls the engine itself and reuses a few tensors in every layer.
 *
 * <p>Each token is a <em>column</em>. The weights are then the left factor of each product, which
 * is read in place, and a head is a block of whole rows. Columns are padded to a multiple of the
 * vector width; nothing attends to the padding.
 */
final class Encoder implements AutoCloseable {
  static final int TOKENS = 33;

  /** Training zeroed 12% of the embeddings, for which inference makes up. */
  private static final float KEPT_IN_TRAINING = 0.88f;

  private static final int PADDING = 16;

  /** Sums of exponentials within this factor of 1 have lost nothing to the range of floats. */
  private static final float SAFE_TOTAL = 1e25f;

  private final Checkpoint weights;
  private final Engine engine;
  private final int length;
  private final int columns;
  private final int headSize;
  private final List<Tensor> tensors = new ArrayList<>();
  private final List<Index> indices = new ArrayList<>();

  private Encoder(Checkpoint weights, int length) {
    this.weights = weights;
    this.engine = weights.engine;
    this.length = length;
    this.columns = (length + PADDING - 1) / PADDING * PADDING;
    this.headSize = weights.width / weights.heads;
  }

  /** Returns the final embedding of each token, one after another. No token may be the mask. */
  static float[] encode(Checkpoint weights, int[] tokens) {
    try (Encoder encoder = new Encoder(weights, tokens.length)) {
      float[] byFeature = encoder.run(tokens);
      float[] byToken = new float[byFeature.length];
      for (int i = 0; i < byToken.length; i++) {
        byToken[i] = byFeature[i % weights.width * tokens.length + i / weights.width];
      }
      return byToken;
    }
  }

  private float[] run(int[] tokens) {
    Tensor x = embed(tokens);
    Tensor normal = allocate(weights.width, columns);
    Tensor wide = allocate(weights.hidden, columns);
    Attention attention = new Attention();
    for (int layer = 0; layer < weights.layers; layer++) {
      String name = "encoder.layer." + layer + ".";
      normalise(name + "attention.LayerNorm", x, normal);
      linear(name + "attention.output.dense", attention.apply(name, normal), x, Write.ADD);
      normalise(name + "LayerNorm", x, normal);
      linear(name + "intermediate.dense", normal, wide, Write.SET);
      engine.apply(Activation.GELU, wide, wide);
      linear(name + "output.dense", wide, x, Write.ADD);
    }
    normalise("encoder.emb_layer_norm_after", x, normal);
    return engine.download(normal.columns(0, length));
  }

  private Tensor embed(int[] tokens) {
    float[] oneHot = new float[TOKENS * columns];
    for (int i = 0; i < length; i++) {
      oneHot[tokens[i] * columns + i] = weights.tokenDropout ? KEPT_IN_TRAINING : 1;
    }
    Tensor x = allocate(weights.width, columns);
    Tensor table = weights.get("embeddings.word_embeddings.weight");
    engine.product(table, true, upload(oneHot), false, x, Write.SET);
    return x;
  }

  /** Self-attention with rotary positions (Su et al. 2021), one head at a time. */
  private final class Attention {
    final Tensor queries = allocate(weights.width, columns);
    final Tensor keys = allocate(weights.width, columns);
    final Tensor values = allocate(weights.width, columns);
    final Tensor result = allocate(weights.width, columns);
    final Tensor scores = allocate(length, columns);
    final Tensor totals = allocate(1, columns);
    final Index allKeys = index(new int[length], 1);
    final int halves = 2 * weights.heads;
    final Index otherHalf = index(IntStream.range(0, halves).map(h -> h ^ 1).toArray(), halves);
    final Tensor cosines;
    final Tensor sines;

    /** Queries and keys each take the root of the factor 1 / sqrt(head size) from these tables. */
    Attention() {
      double factor = Math.pow(headSize, -0.25);
      int half = headSize / 2;
      float[] cos = new float[headSize * columns];
      float[] sin = new float[headSize * columns];
      for (int k = 0; k < half; k++) {
        float frequency = 1 / (float) Math.pow(10_000, (double) k / half);
        for (int token = 0; token < length; token++) {
          int first = k * columns + token;
          int second = first + half * columns;
          cos[first] = cos[second] = (float) (factor * Math.cos(token * frequency));
          sin[second] = (float) (factor * Math.sin(token * frequency));
          sin[first] = -sin[second];
        }
      }
      cosines = upload(cos).reshape(1, cos.length);
      sines = upload(sin).reshape(1, sin.length);
    }

    Tensor apply(String layer, Tensor x) {
      linear(layer + "attention.self.query", x, queries, Write.SET);
      linear(layer + "attention.self.key", x, keys, Write.SET);
      linear(layer + "attention.self.value", x, values, Write.SET);
      rotate(queries);
      rotate(keys);
      for (int row = 0; row < weights.width; row += headSize) {
        attend(row);
      }
      return result;
    }

    /**
     * The scores have a row for each key. A softmax takes several passes over them, so their plain
     * exponentials are tried first, and the far smaller result is divided by their totals.
     */
    private void attend(int row) {
      Tensor key = keys.rows(row, headSize).columns(0, length);
      Tensor query = queries.rows(row, headSize);
      Tensor out = result.rows(row, headSize);
      engine.product(key, true, query, false, scores, Write.SET);
      engine.apply(Activation.EXP, scores, scores);
      engine.reduce(scores, totals, Write.SET);
      float[] factors = engine.download(totals);
      boolean safe = true;
      for (int i = 0; i < length; i++) {
        safe &= factors[i] < SAFE_TOTAL && factors[i] > 1 / SAFE_TOTAL;
        factors[i] = 1 / factors[i];
      }
      Arrays.fill(factors, length, columns, 0);
      if (!safe) {
        engine.product(key, true, query, false, scores, Write.SET);
        engine.segmentSoftmax(scores, allKeys, scores);
      }
      Tensor value = values.rows(row, headSize).columns(0, length);
      engine.product(value, false, scores, false, out, Write.SET);
      if (safe) {
        engine.assign(factors, totals);
        engine.multiply(out, totals, out, Write.SET);
      }
    }

    /** Turns each head's halves (u, v) into (u cos - v sin, v cos + u sin). */
    private void rotate(Tensor x) {
      Engine.Term swapped = new Engine.Term(inRows(x, halves), otherHalf);
      engine.gather(List.of(swapped), false, inRows(result, halves), Write.SET);
      Tensor heads = inRows(x, weights.heads);
      engine.multiply(heads, cosines, heads, Write.SET);
      engine.multiply(inRows(result, weights.heads), sines, heads, Write.ADD);
    }
  }

  private static Tensor inRows(Tensor x, int rows) {
    return x.reshape(rows, x.size() / rows);
  }

  private Tensor column(String name) {
    Tensor row = weights.get(name);
    return inRows(row, row.size());
  }

  private void linear(String name, Tensor x, Tensor out, Write write) {
    engine.scale(column(name + ".bias"), 1, 0, out, write);
    engine.product(weights.get(name + ".weight"), false, x, false, out, Write.ADD);
  }

  /** The layer norm of each column. */
  private void normalise(String name, Tensor x, Tensor out) {
    Tensor squares = engine.allocate(x.rows(), columns);
    Tensor moment = engine.allocate(1, columns);
    try {
      engine.reduce(x, moment, Write.SET);
      engine.scale(moment, -1f / x.rows(), 0, out, Write.SET);
      engine.scale(x, 1, 0, out, Write.ADD);
      engine.multiply(out, out, squares, Write.SET);
      engine.reduce(squares, moment, Write.SET);
      engine.scale(moment, 1f / x.rows(), weights.epsilon, moment, Write.SET);
      engine.apply(Activation.RSQRT, moment, moment);
      engine.multiply(out, moment, out, Write.SET);
      engine.multiply(out, column(name + ".weight"), out, Write.SET);
      engine.scale(column(name + ".bias"), 1, 0, out, Write.ADD);
    } finally {
      engine.release(squares);
      engine.release(moment);
    }
  }

  private Tensor allocate(int rows, int width) {
    tensors.add(engine.allocate(rows, width));
    return tensors.get(tensors.size() - 1);
  }

  private Tensor upload(float[] values) {
    tensors.add(engine.upload(values, values.length / columns, columns));
    return tensors.get(tensors.size() - 1);
  }

  private Index index(int[] entries, int segments) {
    indices.add(engine.index(entries, segments));
    return indices.get(indices.size() - 1);
  }

  @Override
  public void close() {
    tensors.forEach(engine::release);
    indices.forEach(engine::releaseIndex);
  }
}
