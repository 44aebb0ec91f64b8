package bio.egg.assess.internal.pool;

import bio.egg.structure.NeighborSearch;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * A model's contacts between chains, with the weights of the QS-score. A contact is known by the
 * molecules and places of its residues, so two models are compared without mapping their chains.
 */
final class ContactMap {
  /** Beyond this distance of CB atoms, in angstroms, a contact's weight is under 0.07. */
  private static final double REACH = 10;

  private static final int PLACE_BITS = 20;

  /** Sorted. */
  final long[] keys;

  final float[] weights;
  final double squares;

  ContactMap(Outline model, Molecules molecules) {
    int[] sites = sites(model, molecules);
    int[] residues =
        IntStream.range(0, sites.length)
            .filter(residue -> sites[residue] >= 0 && model.counts(residue))
            .toArray();
    int[] parts =
        IntStream.range(0, model.sequences().size())
            .flatMap(
                chain ->
                    IntStream.range(model.start(chain), model.start(chain + 1))
                        .map(residue -> model.part(chain)))
            .toArray();
    SortedMap<Long, Float> sums = new TreeMap<>();
    if (residues.length > 0) {
      NeighborSearch.of(model.points(residues), REACH)
          .forEachPair(
              (i, j, squared) -> {
                if (parts[residues[i]] != parts[residues[j]]) {
                  sums.merge(
                      key(sites[residues[i]], sites[residues[j]]),
                      weight(Math.sqrt(squared)),
                      ContactMap::together);
                }
              });
    }
    keys = sums.keySet().stream().mapToLong(key -> key).toArray();
    weights = ArrayUtils.toPrimitive(sums.values().toArray(Float[]::new));
    squares = sums.values().stream().mapToDouble(weight -> weight * weight).sum();
  }

  /** Returns for each residue a number that stands for its molecule and place, or -1. */
  static int[] sites(Outline model, Molecules molecules) {
    return IntStream.range(0, model.sequences().size())
        .mapToObj(chain -> molecules.of(model, chain))
        .flatMapToInt(
            chain ->
                Arrays.stream(chain.places)
                    .map(
                        place ->
                            place < 0
                                ? -1
                                : (chain.molecule << PLACE_BITS | place) & Integer.MAX_VALUE))
        .toArray();
  }

  static long key(int site, int other) {
    return (long) Math.min(site, other) << 32 | Math.max(site, other);
  }

  static int firstSite(long key) {
    return (int) (key >> 32);
  }

  static int secondSite(long key) {
    return (int) key;
  }

  /**
   * The squares of the weights add up, so a ring of five counts five times in a likeness, not 25.
   */
  private static float together(float first, float second) {
    return (float) Math.sqrt(first * first + second * second);
  }

  /** That of Bertoni et al. 2017. */
  static float weight(double distance) {
    double beyond = Math.max(0, distance - 5) / 4.28;
    return (float) Math.exp(-2 * beyond * beyond);
  }

  /** Returns the weight of a contact, which is 0 if the model lacks it. */
  float weightOf(long key) {
    int at = Arrays.binarySearch(keys, key);
    return at < 0 ? 0 : weights[at];
  }

  /** Returns the likeness of two models, from 0 to 1, given the dot product of their weights. */
  static double likeness(double product, double squares) {
    return product == 0 ? 0 : Math.min(1, 2 * product / squares);
  }

  /**
   * Returns the likeness of the least alike pair of molecules that has over this share of the
   * contacts. Else an antibody's own interface would make all its poses alike.
   */
  double leastLikeness(ContactMap other, double share) {
    Map<Long, double[]> byMolecules = new HashMap<>();
    for (ContactMap map : List.of(this, other)) {
      for (int i = 0; i < map.keys.length; i++) {
        double[] sums =
            byMolecules.computeIfAbsent(
                key(firstSite(map.keys[i]) >> PLACE_BITS, secondSite(map.keys[i]) >> PLACE_BITS),
                pair -> new double[2]);
        sums[0] += map == this ? weights[i] * other.weightOf(keys[i]) : 0;
        sums[1] += map.weights[i] * map.weights[i];
      }
    }
    return byMolecules.values().stream()
        .filter(sums -> sums[1] > share * (squares + other.squares))
        .mapToDouble(sums -> likeness(sums[0], sums[1]))
        .min()
        .orElse(1);
  }
}
