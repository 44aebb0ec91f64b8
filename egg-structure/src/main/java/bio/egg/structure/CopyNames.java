package bio.egg.structure;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Names the copies of chains: the first keeps its name, and the next are and so on. */
final class CopyNames {
  private final Set<String> taken;
  private final Map<String, Integer> copies = new HashMap<>();

  /** For chains among which no copy may take the name of another. */
  CopyNames(Collection<String> chains) {
    taken = new HashSet<>(chains);
  }

  String next(String chain) {
    int copy = copies.merge(chain, 1, Integer::sum);
    if (copy == 1) {
      return chain;
    }
    return taken.add(chain + "-" + copy) ? chain + "-" + copy : next(chain);
  }
}
