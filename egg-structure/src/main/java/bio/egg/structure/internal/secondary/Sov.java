package bio.egg.structure.internal.secondary;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Agreement, from 0 to 1, between two strings of states that have the same length. */
public final class Sov {
  private record Segment(char state, int start, int end) {
    int length() {
      return end - start;
    }
  }

  /** How much of the mismatch between two overlapping segments is forgiven, at most. */
  private interface Allowance {
    double of(Segment reference, Segment predicted, int shared, int spanned);
  }

  private Sov() {}

  /** The share of positions that agree. */
  public static double q(String reference, String predicted) {
    check(reference, predicted);
    return IntStream.range(0, reference.length())
            .filter(i -> reference.charAt(i) == predicted.charAt(i))
            .count()
        / (double) reference.length();
  }

  /** SOV'99 (Zemla et al. 1999). */
  public static double sov99(String reference, String predicted) {
    return overlap(
        reference,
        predicted,
        (a, b, shared, spanned) -> Math.min(shared, Math.min(a.length(), b.length()) / 2));
  }

  /** SOV_refine (Liu and Wang 2018), whose allowance is scaled by {@code lambda}, normally 1. */
  public static double refine(String reference, String predicted, double lambda) {
    double length = reference.length();
    double all =
        lambda
            * (double) reference.chars().distinct().count()
            / segments(reference).stream().mapToDouble(s -> Math.pow(s.length() / length, 2)).sum();
    return overlap(
        reference,
        predicted,
        (a, b, shared, spanned) -> all * a.length() / length * shared / spanned);
  }

  private static double overlap(String reference, String predicted, Allowance allowance) {
    check(reference, predicted);
    List<Segment> others = segments(predicted);
    double sum = 0;
    double total = 0;
    int first = 0;
    for (Segment own : segments(reference)) {
      while (others.get(first).end <= own.start) {
        first++;
      }
      int partners = 0;
      for (int k = first; k < others.size() && others.get(k).start < own.end; k++) {
        Segment other = others.get(k);
        if (other.state == own.state) {
          int shared = Math.min(own.end, other.end) - Math.max(own.start, other.start);
          int spanned = own.length() + other.length() - shared;
          double forgiven = Math.min(spanned - shared, allowance.of(own, other, shared, spanned));
          sum += own.length() * (shared + forgiven) / spanned;
          partners++;
        }
      }
      total += (double) own.length() * Math.max(1, partners);
    }
    return sum / total;
  }

  private static List<Segment> segments(String states) {
    List<Segment> segments = new ArrayList<>();
    for (int start = 0, end = 1; end <= states.length(); end++) {
      if (end == states.length() || states.charAt(end) != states.charAt(start)) {
        segments.add(new Segment(states.charAt(start), start, end));
        start = end;
      }
    }
    return segments;
  }

  private static void check(String reference, String predicted) {
    if (reference.isEmpty() || reference.length() != predicted.length()) {
      throw new IllegalArgumentException(
          "cannot compare " + reference.length() + " states with " + predicted.length());
    }
  }
}
