package bio.egg.assess.internal.network;

/** How an energy network gives one number. */
public enum Summary {
  /** The paper's: the best of 1,000 points from 0.05 to 0.95. */
  GRID,
  /** The most likely score, refined so that estimates do not tie. */
  MODE,
  /** The median, which has the least absolute error. */
  MEDIAN,
  /** The mean, which has the least squared error. */
  MEAN,
  /**
   * The backbone's own estimate, on which a ranking loss acts. The energy network gives only the
   * intervals.
   */
  HEAD
}
