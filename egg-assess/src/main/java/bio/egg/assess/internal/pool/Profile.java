package bio.egg.assess.internal.pool;

import bio.egg.assess.internal.confidence.ChainPair;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** How much of a pool's jury has each contact, and each residue in an interface. */
final class Profile {
  /** The weight of a contact at 8 A, within which a residue is in an interface. */
  private static final float IN_INTERFACE = ContactMap.weight(8);

  private final Geometry geometry;
  private final Map<Long, Double> contacts = new HashMap<>();
  private final Map<Integer, Double> residues = new HashMap<>();

  Profile(Geometry geometry, Jury.Voters voters) {
    this.geometry = geometry;
    for (int i = 0; i < voters.models.length; i++) {
      ContactMap map = geometry.contacts(voters.models[i]);
      double share = voters.shares[i];
      Set<Integer> touching = new HashSet<>();
      for (int k = 0; k < map.keys.length; k++) {
        contacts.merge(map.keys[k], share * map.weights[k], Double::sum);
        if (map.weights[k] >= IN_INTERFACE) {
          touching.add(ContactMap.firstSite(map.keys[k]));
          touching.add(ContactMap.secondSite(map.keys[k]));
        }
      }
      touching.forEach(site -> residues.merge(site, share, Double::sum));
    }
  }

  /**
   * Blends a model's local estimates as its QS-best was, with the support of the interface or
   * residue in place of the whole model's consensus.
   *
   * @param weights those of its votes
   */
  Support of(int model, Votes weights) {
    ContactMap own = geometry.contacts(model);
    int[] sites = ContactMap.sites(geometry.outline(model), geometry.molecules);
    return new Support() {
      @Override
      public double accuracy(ChainPair pair, double alone) {
        double[] sums = new double[2];
        pair.forEachContact(
            (first, second) -> {
              long key = pair.isProtein() ? ContactMap.key(sites[first], sites[second]) : -1;
              sums[0] += Math.min(own.weightOf(key), contacts.getOrDefault(key, 0.0));
              sums[1] += own.weightOf(key);
            });
        return sums[1] == 0 ? alone : blend(alone, sums[0] / sums[1]);
      }

      @Override
      public double inInterface(int residue, double alone) {
        return blend(alone, Math.min(1, residues.getOrDefault(sites[residue], 0.0)));
      }

      private double blend(double alone, double support) {
        double scaled = alone * support;
        return new Votes(alone, scaled, scaled, scaled, support).blend(weights);
      }
    };
  }
}
