package bio.egg.assess.internal.pool;

import org.apache.commons.lang3.Range;

/**
 * What kind of pool it is, which decides how much its agreement means.
 *
 * @param samples whether one predictor made all the models, and said how sure it is of their poses
 * @param manyness for other pools, from 0 for a few models or near-copies to 1 for many poses
 */
public record PoolKind(boolean samples, double manyness) {
  /** One predictor's samples. */
  public static final PoolKind SAMPLES = new PoolKind(/* samples= */ true, 0);

  /** The numbers of models, and of different poses, between which a pool goes from few to many. */
  private static final Range<Double> MODELS = Range.of(15.0, 45.0);

  private static final Range<Double> POSES = Range.of(1.5, 4.0);

  /** Returns the kind of a pool of several programs, or of unknown ones. */
  public static PoolKind mixed(int models, double poses) {
    return new PoolKind(/* samples= */ false, along(MODELS, models) * along(POSES, poses));
  }

  private static double along(Range<Double> range, double value) {
    return Math.log(range.fit(value) / range.getMinimum())
        / Math.log(range.getMaximum() / range.getMinimum());
  }
}
