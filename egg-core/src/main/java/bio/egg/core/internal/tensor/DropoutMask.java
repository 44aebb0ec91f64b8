package bio.egg.core.internal.tensor;

/**
 * Which elements dropout removes. It is a hash of the element's number, so that it needs no storage
 * and is the same on every engine and thread count.
 *
 * @param rate the share removed, from 0 up to but not including 1
 * @param seed tells masks apart
 */
public record DropoutMask(float rate, int seed) {
  /** Checks the rate. */
  public DropoutMask {
    checkRate(rate);
  }

  /** Refuses a rate that dropout cannot have. */
  public static void checkRate(double rate) {
    if (!(rate >= 0 && rate < 1)) {
      throw new IllegalArgumentException(
          "a dropout rate must be at least 0 and under 1, not " + rate);
    }
  }

  /** Returns the 24-bit hash below which an element is removed. */
  public int threshold() {
    return (int) (rate * (1 << 24));
  }

  /** Returns the factor on the elements that stay, which keeps the expected value. */
  public float gain() {
    return 1 / (1 - rate);
  }

  /** Returns 0 or the gain. The hash is MurmurHash3's finaliser. */
  public float at(int element) {
    // 2^32 over the golden ratio, which sends consecutive numbers far apart.
    int hash = element * 0x9E3779B9 + seed;
    hash = (hash ^ (hash >>> 16)) * 0x85EBCA6B;
    hash = (hash ^ (hash >>> 13)) * 0xC2B2AE35;
    // The top 24 bits: as many as the rate, a float, can tell apart.
    return hash >>> 8 < threshold() ? 0 : gain();
  }
}
