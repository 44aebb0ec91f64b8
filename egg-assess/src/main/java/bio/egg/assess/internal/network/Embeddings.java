package bio.egg.assess.internal.network;

import java.util.ArrayList;
import java.util.List;

/**
 * Where the training examples' embeddings lie. It scales them for the energy networks, and tells
 * how unlike them another is.
 *
 * @param mean each component's mean
 * @param deviation each component's deviation
 * @param usualDistance the root-mean-square scaled component that 99% of them stay under
 */
public record Embeddings(List<Double> mean, List<Double> deviation, double usualDistance) {
  public Embeddings {
    mean = List.copyOf(mean);
    deviation = List.copyOf(deviation);
  }

  public static Embeddings of(List<float[]> rows) {
    List<Double> mean = new ArrayList<>();
    List<Double> variance = new ArrayList<>();
    for (int c = 0; c < rows.get(0).length; c++) {
      int column = c;
      double average = rows.stream().mapToDouble(row -> row[column]).average().orElseThrow();
      mean.add(average);
      variance.add(
          rows.stream()
              .mapToDouble(row -> Math.pow(row[column] - average, 2))
              .average()
              .orElseThrow());
    }
    // A unit that is nearly always off must not be blown up.
    double floor = 1e-12 + 0.01 * variance.stream().mapToDouble(v -> v).average().orElseThrow();
    Embeddings spread =
        new Embeddings(mean, variance.stream().map(v -> Math.sqrt(v + floor)).toList(), 0);
    double[] distances = rows.stream().mapToDouble(spread::distance).sorted().toArray();
    return new Embeddings(
        mean, spread.deviation, Math.max(1, distances[(int) (0.99 * distances.length)]));
  }

  public float[] scaled(float[] embedding) {
    float[] scaled = new float[embedding.length];
    for (int c = 0; c < scaled.length; c++) {
      scaled[c] = (float) ((embedding[c] - mean.get(c)) / deviation.get(c));
    }
    return scaled;
  }

  private double distance(float[] embedding) {
    double sum = 0;
    for (float value : scaled(embedding)) {
      sum += value * value;
    }
    return Math.sqrt(sum / embedding.length);
  }

  /** Returns 0 up to the usual distance, rising to 1 at three times it. */
  public double novelty(float[] embedding) {
    return Math.min(1, Math.max(0, (distance(embedding) / usualDistance - 1) / 2));
  }
}
