package bio.egg.train.internal.decoys;

/**
 * What decides the content of a set of decoys.
 *
 * @param count decoys for each native, or for each model that the set starts from
 * @param effort of the docking, from 0.05 to 100
 * @param finishes whether each decoy gets random damage or tidying
 * @param chains the rule for two sides that are each merged into one chain; empty for none
 */
public record Settings(
    Kind kind, int count, double effort, long seed, boolean finishes, String chains) {
  /** Checks the ranges. */
  public Settings {
    if (count < 1 || count > 100_000) {
      throw new IllegalArgumentException("the count must be from 1 to 100000, not " + count);
    } else if (!(effort >= 0.05 && effort <= 100)) {
      throw new IllegalArgumentException("the effort must be from 0.05 to 100, not " + effort);
    }
  }

  /** The settings as the options of the command. */
  @Override
  public String toString() {
    return "--kind %s --count %d --effort %s --seed %d".formatted(kind, count, effort, seed)
        + (finishes ? " --finishes" : "")
        + (chains.isEmpty() ? "" : " --chains " + chains);
  }
}
