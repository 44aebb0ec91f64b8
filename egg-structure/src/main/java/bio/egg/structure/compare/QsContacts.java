package bio.egg.structure.compare;

import bio.egg.structure.internal.math.Points;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.stream.IntStream;

/** One structure's contacts for the QS-score, with their weights (Bertoni et al. 2017). */
final class QsContacts {
  static final double CUTOFF = 12;

  final Contacts contacts;
  final double totalWeight;
  final float[] points;
  private final IdentityHashMap<Contacts.Interface, double[]> weights = new IdentityHashMap<>();

  QsContacts(Complex complex) {
    points =
        Points.gather(
            complex.xyz,
            IntStream.range(0, complex.residueCount()).map(complex::representative).toArray());
    contacts = Contacts.ofPoints(complex, points, CUTOFF);
    double total = 0;
    for (Contacts.Interface pairs : contacts.interfaces()) {
      double[] values = new double[pairs.size];
      for (int i = 0; i < pairs.size; i++) {
        values[i] = weight(distance(pairs.firstResidues[i], pairs.secondResidues[i]));
        total += values[i];
      }
      weights.put(pairs, values);
    }
    totalWeight = total;
  }

  private static double weight(double distance) {
    double beyond = Math.max(0, distance - 5) / 4.28;
    return Math.exp(-2 * beyond * beyond);
  }

  double distance(int residue, int other) {
    return Math.sqrt(Points.distanceSquared(points, residue, points, other));
  }

  double[] weights(Contacts.Interface pairs) {
    return pairs.size == 0 ? new double[0] : Objects.requireNonNull(weights.get(pairs));
  }
}
