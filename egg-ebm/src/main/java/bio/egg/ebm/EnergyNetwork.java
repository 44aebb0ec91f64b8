package bio.egg.ebm;

import bio.egg.core.Index;
import bio.egg.core.Parameters;
import bio.egg.core.Rows;
import bio.egg.core.Value;
import bio.egg.core.internal.nn.Mlp;
import bio.egg.core.nn.Step;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Gives the negative energy f(x, y) of an embedding x and a score's logit y; the higher, the more
 * likely. The first layer reads [x, y], and any later dense layer may read y again as its side
 * input. The first layer's map of x is done once, however many logits are tried.
 */
public final class EnergyNetwork {
  private static final int PAPER_GRID = 1000;

  /** Divides the grid's 999 steps, so that both ends are among the points that are tried first. */
  private static final int STRIDE = 9;

  private static final int ZOOM_POINTS = 17;
  private static final int ZOOMS = 2;
  private static final int PEAKS = 3;

  private final Mlp network;

  /** Builds the network, whose steps must end in one output, and declares its parameters. */
  public EnergyNetwork(Parameters parameters, int embeddingWidth, List<Step> steps) {
    network = new Mlp(parameters, embeddingWidth + 1, 1, steps);
    if (network.outputs() != 1) {
      throw new IllegalArgumentException(
          "an energy network must end in 1 output, not " + network.outputs());
    }
  }

  /** Returns f as a column. {@code logits} holds equally many for each row of the embeddings. */
  public Value apply(Value embeddings, float[] logits) {
    Value y = embeddings.tape().column(logits);
    return network.apply(
        List.of(new Rows(embeddings, owners(embeddings, logits.length)), Rows.of(y)), y, null);
  }

  /** Returns which embedding each of {@code count} logits belongs to. */
  static Index owners(Value embeddings, int count) {
    if (count % embeddings.rows() != 0) {
      throw new IllegalArgumentException(
          count + " logits cannot be shared equally by " + embeddings.rows() + " embeddings");
    }
    int each = count / embeddings.rows();
    return embeddings
        .tape()
        .index(IntStream.range(0, count).map(i -> i / each).toArray(), embeddings.rows());
  }

  private float[] evaluate(Value embedding, int count, IntToDoubleFunction logit) {
    if (embedding.rows() != 1) {
      throw new IllegalArgumentException("expected one embedding, not " + embedding.rows());
    }
    float[] logits = new float[count];
    for (int i = 0; i < count; i++) {
      logits[i] = (float) logit.applyAsDouble(i);
    }
    return apply(embedding, logits).toArray();
  }

  private static int highest(float[] values) {
    int best = 0;
    for (int i = 1; i < values.length; i++) {
      best = values[i] > values[best] ? i : best;
    }
    return best;
  }

  /** Returns the places of the highest few local maxima, the highest first. */
  private static IntStream peaks(float[] f) {
    return IntStream.range(0, f.length)
        .filter(i -> !(i > 0 && f[i - 1] >= f[i]) && !(i + 1 < f.length && f[i + 1] > f[i]))
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -f[i]))
        .limit(PEAKS)
        .mapToInt(i -> i);
  }

  /**
   * The paper's inference for one embedding: the best of 1,000 scores from 0.05 to 0.95. It tries
   * every ninth, and then all those beside the highest peaks.
   */
  public double gridEstimate(Value embedding) {
    int[] near =
        peaks(
                evaluate(
                    embedding,
                    (PAPER_GRID - 1) / STRIDE + 1,
                    point -> Logits.of(gridScore(STRIDE * point))))
            .flatMap(peak -> IntStream.range(STRIDE * (peak - 1) + 1, STRIDE * (peak + 1)))
            .filter(point -> point >= 0 && point < PAPER_GRID)
            .sorted()
            .toArray();
    return gridScore(
        near[highest(evaluate(embedding, near.length, i -> Logits.of(gridScore(near[i]))))]);
  }

  private static double gridScore(int point) {
    return 0.05 + 0.9 * point / (PAPER_GRID - 1);
  }

  /**
   * Returns the score of least energy for one embedding. The best peaks of a coarse grid are
   * refined by ever finer grids and a parabola, so that estimates neither tie nor stop at 0.05 and
   * 0.95.
   */
  public double mode(Value embedding) {
    float[] f = evaluate(embedding, Density.POINTS, Density::logit);
    return Logits.score(
        peaks(f)
            .mapToObj(
                i ->
                    refine(embedding, Density.logit(i), Density.logit(1) - Density.logit(0), ZOOMS))
            .max(Comparator.comparingDouble(Peak::height))
            .orElseThrow()
            .logit);
  }

  private record Peak(double logit, double height) {}

  private Peak refine(Value embedding, double centre, double reach, int zooms) {
    double step = 2 * reach / (ZOOM_POINTS - 1);
    float[] f = evaluate(embedding, ZOOM_POINTS, point -> centre - reach + point * step);
    int best = highest(f);
    double logit = centre - reach + best * step;
    if (zooms > 1) {
      return refine(embedding, logit, step, zooms - 1);
    }
    if (best > 0 && best < ZOOM_POINTS - 1) {
      double rise = f[best] - f[best - 1];
      double fall = f[best] - f[best + 1];
      logit += step * (rise - fall) / (2 * (rise + fall));
    }
    return new Peak(logit, f[best]);
  }

  /** Returns the distribution of the score for one embedding, proportional to exp(f). */
  public Density density(Value embedding) {
    return Density.of(evaluate(embedding, Density.POINTS, Density::logit));
  }
}
