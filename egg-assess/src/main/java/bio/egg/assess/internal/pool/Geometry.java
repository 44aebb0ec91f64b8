package bio.egg.assess.internal.pool;

import bio.egg.structure.compare.Score;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;

/**
 * The likeness of a pool's models, from their outlines. Only the references' maps stay in memory.
 */
final class Geometry implements Likeness {
  /** The least likeness of a model's contacts to those of its cluster's best model. */
  private static final double SAME_POSE = 0.5;

  /** The same for each pair of molecules that has over {@link #MINOR} of the contacts. */
  private static final double SAME_INTERFACE = 0.4;

  private static final double MINOR = 0.04;

  private final List<Outline> models;
  final Molecules molecules;
  private final int size;

  Geometry(List<Outline> models) {
    this.models = models;
    molecules = Molecules.ofOneTarget(models);
    size = models.stream().mapToInt(Outline::residueCount).max().orElseThrow();
  }

  Outline outline(int model) {
    return models.get(model);
  }

  ContactMap contacts(int model) {
    return new ContactMap(models.get(model), molecules);
  }

  @Override
  public IntFunction<float[]> against(Score score, int[] references) {
    if (score == Score.QS_BEST) {
      ContactIndex index = new ContactIndex();
      Map<Integer, ContactMap> made = new HashMap<>();
      for (int reference : references) {
        index.add(made.computeIfAbsent(reference, this::contacts));
      }
      return model ->
          index.likeness(Objects.requireNonNullElseGet(made.get(model), () -> contacts(model)));
    }
    List<Shape> shapes = Arrays.stream(references).mapToObj(this::shape).toList();
    return model -> {
      Shape shape = shape(model);
      float[] found = new float[references.length];
      for (int i = 0; i < found.length; i++) {
        found[i] = references[i] == model ? 1 : (float) shape.tmScore(shapes.get(i));
      }
      return found;
    };
  }

  private Shape shape(int model) {
    return new Shape(models.get(model), molecules, size);
  }

  /**
   * Takes the models in this order, and puts each into the first cluster whose first model it is
   * like. Returns their clusters, from 0.
   */
  int[] clusters(int[] order, Runnable afterEach) {
    ContactIndex leaders = new ContactIndex();
    int[] clusters = new int[order.length];
    for (int i = 0; i < order.length; i++) {
      ContactMap map = contacts(order[i]);
      float[] likeness = leaders.likeness(map);
      int cluster = 0;
      while (cluster < likeness.length
          && !(likeness[cluster] >= SAME_POSE
              && map.leastLikeness(leaders.get(cluster), MINOR) >= SAME_INTERFACE)) {
        cluster++;
      }
      if (cluster == likeness.length) {
        leaders.add(map);
      }
      clusters[i] = cluster;
      afterEach.run();
    }
    return clusters;
  }
}
