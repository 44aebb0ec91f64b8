package bio.egg.graph.esm;

import bio.egg.core.Activation;
import bio.egg.core.Engine;
import bio.egg.core.Index;
import bio.egg.core.Tensor;
import bio.egg.core.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One pass through ESM-2's pre-norm transformer (Lin et al. 2023). No gradient is needed, so it
 * calls the engine itself and reuses a few tensors in every layer.
 */
final class Encoder implements AutoCloseable {
  static final int TOKENS = 33;

  /** Training zeroed 12% of the embeddings, for which inference makes up. */
  private static final float KEPT_IN_TRAINING = 0.88f;

  private final Checkpoint weights;
  private final Engine engine;
  private final int length;
  private final int headSize;
  private final List<Tensor> tensors = new ArrayList<>();
  private final List<Index> indices = new ArrayList<>();

  private Encoder(Checkpoint weights, int length) {
    this.weights = weights;
    this.engine = weights.engine;
    this.length = length;
    this.headSize = weights.width / weights.heads;
  }

  /** Returns the final embedding of each token, row by row. No token may be the mask. */
  static float[] encode(Checkpoint weights, int[] tokens) {
    try (Encoder encoder = new Encoder(weights, tokens.length)) {
      return encoder.run(tokens);
    }
  }

  private float[] run(int[] tokens) {
    Tensor x = allocate(weights.width);
    Tensor normal = allocate(weights.width);
    Tensor wide = allocate(weights.hidden);
    Attention attention = new Attention();
    pick(weights.get("embeddings.word_embeddings.weight"), index(tokens, TOKENS), x);
    engine.scale(x, weights.tokenDropout ? KEPT_IN_TRAINING : 1, 0, x, Write.SET);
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
    return engine.download(normal);
  }

  /** Self-attention with rotary positions (Su et al. 2021), one head at a time. */
  private final class Attention {
    final Tensor queries = allocate(weights.width);
    final Tensor keys = allocate(weights.width);
    final Tensor values = allocate(weights.width);
    final Tensor result = allocate(weights.width);
    final Tensor cosines = allocate(weights.width);
    final Tensor sines = allocate(weights.width);

    /** A row for each key and a column for each query. */
    final Tensor scores = allocate(length);

    final Index allKeys = index(new int[length], 1);
    final int halves = 2 * length * weights.heads;
    final Index otherHalf = index(IntStream.range(0, halves).map(h -> h ^ 1).toArray(), halves);

    /** Queries and keys each take the root of the factor 1 / sqrt(head size) from these tables. */
    Attention() {
      double factor = Math.pow(headSize, -0.25);
      int half = headSize / 2;
      float[] cos = new float[cosines.size()];
      float[] sin = new float[sines.size()];
      for (int k = 0; k < half; k++) {
        float frequency = 1 / (float) Math.pow(10_000, (double) k / half);
        for (int token = 0; token < length; token++) {
          float cosine = (float) (factor * Math.cos(token * frequency));
          float sine = (float) (factor * Math.sin(token * frequency));
          for (int head = 0; head < weights.heads; head++) {
            int at = token * weights.width + head * headSize + k;
            cos[at] = cos[at + half] = cosine;
            sin[at] = -sine;
            sin[at + half] = sine;
          }
        }
      }
      engine.assign(cos, cosines);
      engine.assign(sin, sines);
    }

    Tensor apply(String layer, Tensor x) {
      linear(layer + "attention.self.query", x, queries, Write.SET);
      linear(layer + "attention.self.key", x, keys, Write.SET);
      linear(layer + "attention.self.value", x, values, Write.SET);
      rotate(queries);
      rotate(keys);
      for (int at = 0; at < weights.width; at += headSize) {
        Tensor query = queries.columns(at, headSize);
        engine.product(keys.columns(at, headSize), false, query, true, scores, Write.SET);
        engine.segmentSoftmax(scores, allKeys, scores);
        Tensor out = result.columns(at, headSize);
        engine.product(scores, true, values.columns(at, headSize), false, out, Write.SET);
      }
      return result;
    }

    /** Turns each head's halves (u, v) into (u cos - v sin, v cos + u sin). */
    private void rotate(Tensor x) {
      pick(x.reshape(halves, headSize / 2), otherHalf, result.reshape(halves, headSize / 2));
      engine.multiply(x, cosines, x, Write.SET);
      engine.multiply(result, sines, x, Write.ADD);
    }
  }

  private void pick(Tensor x, Index rows, Tensor out) {
    engine.gather(List.of(new Engine.Term(x, rows)), false, out, Write.SET);
  }

  private void linear(String name, Tensor x, Tensor out, Write write) {
    engine.product(x, false, weights.get(name + ".weight"), true, out, write);
    engine.scale(weights.get(name + ".bias"), 1, 0, out, Write.ADD);
  }

  private void normalise(String name, Tensor x, Tensor out) {
    engine.layerNorm(
        x, weights.get(name + ".weight"), weights.get(name + ".bias"), weights.epsilon, out);
  }

  private Tensor allocate(int columns) {
    tensors.add(engine.allocate(length, columns));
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
