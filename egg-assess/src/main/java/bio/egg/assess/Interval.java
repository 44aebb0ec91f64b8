package bio.egg.assess;

/** A range of scores, with both ends included. */
public record Interval(double low, double high) {
  /** Returns whether a score lies in it. */
  public boolean contains(double score) {
    return low <= score && score <= high;
  }
}
