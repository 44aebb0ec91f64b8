package bio.egg.core.internal.io;

/** IEEE 754 half precision: a sign, 5 bits of exponent with a bias of 15, and 10 of fraction. */
public final class HalfFloats {
  private static final int EXPONENT_BITS = 0x7C00;
  private static final int FRACTION_BITS = 0x03FF;

  private HalfFloats() {}

  /** Returns the same number as a float. */
  public static float toFloat(short half) {
    int exponent = (half & EXPONENT_BITS) >> 10;
    int fraction = half & FRACTION_BITS;
    float size =
        switch (exponent) {
          case 0 -> Math.scalb((float) fraction, -24);
          case 31 -> fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
          // The leading 1 is not stored; it is worth 1,024 units of the fraction.
          default -> Math.scalb(1024f + fraction, exponent - 25);
        };
    return half < 0 ? -size : size;
  }
}
