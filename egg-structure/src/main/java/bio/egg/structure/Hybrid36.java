package bio.egg.structure;

import java.util.Locale;

/**
 * Hybrid-36, the way that cctbx fits large numbers into the PDB format's narrow columns: decimal
 * while that fits, then base 36 from A000 in upper case, then from a000 in lower case.
 */
final class Hybrid36 {
  private Hybrid36() {}

  /** The value of a field, or NaN. */
  static double decode(byte[] bytes, int start, int end) {
    if (bytes[start] < 'A') {
      return Lines.number(bytes, start, end);
    }
    boolean lower = bytes[start] >= 'a';
    int value = 0;
    for (int i = start; i < end; i++) {
      int digit = bytes[i] < 0 ? -1 : Character.digit(bytes[i], 36);
      if (digit < 0 || (digit > 9 && (bytes[i] >= 'a') != lower)) {
        return Double.NaN;
      }
      value = 36 * value + digit;
    }
    int block = power(36, end - start - 1);
    return value - 10 * block + power(10, end - start) + (lower ? 26 * block : 0);
  }

  /** A value as text, which is longer than {@code width} if the value does not fit. */
  static String encode(int value, int width) {
    int block = power(36, width - 1);
    long past = (long) value - power(10, width);
    if (past < 0 || past >= 52L * block) {
      return Integer.toString(value);
    }
    String digits = Long.toString(past % (26L * block) + 10L * block, 36);
    return past < 26L * block ? digits.toUpperCase(Locale.ROOT) : digits;
  }

  private static int power(int base, int exponent) {
    return (int) Math.pow(base, exponent);
  }
}
