package bio.egg.graph.esm;

import bio.egg.core.Engine;
import bio.egg.core.internal.tensor.Array;
import bio.egg.core.internal.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/** An ESM-2 model of any size, which embeds protein sequences. Threads may share it. */
public final class Esm implements AutoCloseable {
  /** The most residues that the model saw at once in training. */
  public static final int WINDOW = 1022;

  private static final String RESIDUES = "LAGVSERTIDPKQNFYMHWCXBUZO";
  private static final int FIRST_RESIDUE = 4;
  private static final int START = 0;
  private static final int END = 2;
  private static final long CACHED_FLOATS = 1 << 26;

  private final Checkpoint weights;
  private final Map<String, AtomicReference<Array>> recent = new LinkedHashMap<>(16, 0.75f, true);
  private long cachedFloats;

  private Esm(Checkpoint weights) {
    this.weights = weights;
  }

  /** Loads a Hugging Face folder: {@code config.json}, and weights in safetensors files. */
  public static Esm load(Engine engine, Path folder) throws IOException {
    return new Esm(Checkpoint.read(engine, folder));
  }

  /** The number of values for each residue. */
  public int width() {
    return weights.width;
  }

  /** A number that tells checkpoints apart. */
  public int digest() {
    return weights.digest();
  }

  /**
   * Returns the last layer's row for each residue of a sequence in capital one-letter codes. The
   * latest 256 MB of results are kept, so the models of one target cost one pass for each sequence.
   */
  public Array embed(String sequence) {
    AtomicReference<Array> entry = entryFor(sequence);
    synchronized (entry) {
      return entry.updateAndGet(known -> known != null ? known : embed(sequence, WINDOW));
    }
  }

  private synchronized AtomicReference<Array> entryFor(String sequence) {
    if (!recent.containsKey(sequence)) {
      cachedFloats += (long) sequence.length() * width();
      for (Iterator<String> oldest = recent.keySet().iterator();
          cachedFloats > CACHED_FLOATS && oldest.hasNext(); ) {
        cachedFloats -= (long) oldest.next().length() * width();
        oldest.remove();
      }
    }
    return recent.computeIfAbsent(sequence, key -> new AtomicReference<>());
  }

  /**
   * Covers a long sequence with windows that overlap by at least half. A residue gets their mean,
   * weighted by its distance from each window's nearer end.
   */
  Array embed(String sequence, int window) {
    int length = sequence.length();
    int size = Math.min(window, length);
    int width = width();
    float[] means = new float[Tensor.size(length, width)];
    float[] totals = new float[length];
    for (int next = 0, start = -1; start < length - size; next += window / 2) {
      start = Math.min(next, length - size);
      float[] rows = Encoder.encode(weights, tokens(sequence.substring(start, start + size)));
      for (int i = 0; i < size; i++) {
        int weight = Math.min(i + 1, size - i);
        totals[start + i] += weight;
        float share = weight / totals[start + i];
        for (int column = 0; column < width; column++) {
          int at = (start + i) * width + column;
          means[at] += share * (rows[(i + 1) * width + column] - means[at]);
        }
      }
    }
    return Array.of(means, length, width);
  }

  private static int[] tokens(String sequence) {
    int[] tokens = new int[sequence.length() + 2];
    tokens[0] = START;
    tokens[tokens.length - 1] = END;
    for (int i = 0; i < sequence.length(); i++) {
      int residue = RESIDUES.indexOf(sequence.charAt(i));
      if (residue < 0) {
        throw new IllegalArgumentException("'" + sequence.charAt(i) + "' is not a residue's code");
      }
      tokens[i + 1] = FIRST_RESIDUE + residue;
    }
    return tokens;
  }

  @Override
  public void close() {
    weights.close();
  }
}
