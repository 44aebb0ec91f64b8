package bio.egg.structure.compare;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntBinaryOperator;

/** The QS-scores (Bertoni et al. 2017; Studer et al. 2023), as sums over pairs of chains. */
final class QsScore {
  /** Sums over the contacts whose residues exist in both structures. */
  static final class Sums {
    double agreement;
    double weight;

    /** The contacts' own weights in both structures; what is left of the totals is unpaired. */
    double covered;

    double best() {
      return weight > 0 ? agreement / weight : 0;
    }

    private void add(Sums more) {
      agreement += more.agreement;
      weight += more.weight;
      covered += more.covered;
    }
  }

  final Pairings pairings;
  final QsContacts model;
  final QsContacts reference;
  private final Map<Long, Sums> known = new HashMap<>();

  QsScore(Pairings pairings) {
    this.pairings = pairings;
    reference = pairings.reference.qsContacts.get();
    model = pairings.model.qsContacts.get();
  }

  double best(int[] mapping) {
    return total(mapping).best();
  }

  double global(int[] mapping) {
    Sums sums = total(mapping);
    double unpaired = Math.max(0, model.totalWeight + reference.totalWeight - sums.covered);
    return sums.agreement > 0 ? sums.agreement / (sums.weight + unpaired) : 0;
  }

  /** The sums for model chains m1 and m2 standing for reference chains r1 and r2. */
  Sums between(int m1, int m2, int r1, int r2) {
    if (r1 > r2) {
      return between(m2, m1, r2, r1);
    }
    long models = pairings.model.chainCount();
    long key = ((r1 * (long) pairings.reference.chainCount() + r2) * models + m1) * models + m2;
    Sums sums = known.get(key);
    if (sums == null) {
      sums = new Sums();
      Contacts.Interface inModel = model.contacts.between(m1, m2);
      Contacts.Interface inReference = reference.contacts.between(r1, r2);
      boolean shared = inModel.size > 0 && inReference.size > 0;
      add(
          sums,
          reference,
          inReference,
          model,
          shared,
          (r, residue) -> pairings.modelResidue(r == r1 ? m1 : m2, r, residue));
      add(
          sums,
          model,
          inModel,
          reference,
          shared,
          (m, residue) -> pairings.referenceResidue(m, m == m1 ? r1 : r2, residue));
      known.put(key, sums);
    }
    return sums;
  }

  private Sums total(int[] mapping) {
    Sums total = new Sums();
    for (Contacts.Interface pairs : reference.contacts.interfaces()) {
      if (mapping[pairs.first] >= 0 && mapping[pairs.second] >= 0) {
        total.add(between(mapping[pairs.first], mapping[pairs.second], pairs.first, pairs.second));
      }
    }
    int[] inverse = Pairings.invert(mapping, pairings.model.chainCount());
    for (Contacts.Interface pairs : model.contacts.interfaces()) {
      int r1 = inverse[pairs.first];
      int r2 = inverse[pairs.second];
      if (r1 >= 0 && r2 >= 0 && reference.contacts.between(r1, r2).size == 0) {
        total.add(between(pairs.first, pairs.second, r1, r2));
      }
    }
    return total;
  }

  /**
   * Adds one side's contacts. A shared contact has the weight of its shorter distance, so the side
   * where it is shorter adds it, and at equal distances each adds half.
   */
  private static void add(
      Sums sums,
      QsContacts side,
      Contacts.Interface pairs,
      QsContacts otherSide,
      boolean anyShared,
      IntBinaryOperator partner) {
    double[] weights = side.weights(pairs);
    for (int i = 0; i < pairs.size; i++) {
      int first = partner.applyAsInt(pairs.first, pairs.firstResidues[i]);
      int second = partner.applyAsInt(pairs.second, pairs.secondResidues[i]);
      if (first >= 0 && second >= 0 && !anyShared) {
        sums.covered += weights[i];
        sums.weight += weights[i];
      } else if (first >= 0 && second >= 0) {
        double here = side.distance(pairs.firstResidues[i], pairs.secondResidues[i]);
        double there = otherSide.distance(first, second);
        double weight = here < there ? weights[i] : here == there ? weights[i] / 2 : 0;
        sums.covered += weights[i];
        sums.weight += weight;
        if (there <= QsContacts.CUTOFF) {
          sums.agreement += weight * (1 - (there - here) / QsContacts.CUTOFF);
        }
      }
    }
  }
}
