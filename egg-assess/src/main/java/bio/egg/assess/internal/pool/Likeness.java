package bio.egg.assess.internal.pool;

import bio.egg.structure.compare.Score;
import java.util.function.IntFunction;

/** How alike a pool's models are, from coordinates or from a table. Several threads may ask. */
@FunctionalInterface
public interface Likeness {
  /** Returns what gives, for any model, its score with each of these models as the reference. */
  IntFunction<float[]> against(Score score, int[] references);
}
