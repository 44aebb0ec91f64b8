package bio.egg.assess.internal.pool;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Lists for each contact the models that have it, so that one model is compared with all at the
 * cost of what they share.
 */
final class ContactIndex {
  private static final class Holders {
    int[] models = new int[2];
    float[] weights = new float[2];
    int count;

    void add(int model, float weight) {
      if (count == models.length) {
        models = Arrays.copyOf(models, 2 * count);
        weights = Arrays.copyOf(weights, 2 * count);
      }
      models[count] = model;
      weights[count++] = weight;
    }
  }

  private final Map<Long, Holders> byContact = new HashMap<>();
  private final List<ContactMap> maps = new ArrayList<>();

  void add(ContactMap map) {
    for (int i = 0; i < map.keys.length; i++) {
      byContact
          .computeIfAbsent(scattered(map.keys[i]), key -> new Holders())
          .add(maps.size(), map.weights[i]);
    }
    maps.add(map);
  }

  /**
   * A key's hash is its halves' XOR, which many contacts share. An odd factor loses nothing, and
   * spreads them.
   */
  private static long scattered(long key) {
    return key * 0x9E3779B97F4A7C15L;
  }

  ContactMap get(int model) {
    return maps.get(model);
  }

  /** Returns a model's likeness to each of those added. */
  float[] likeness(ContactMap map) {
    float[] found = new float[maps.size()];
    for (int i = 0; i < map.keys.length; i++) {
      Holders holders = byContact.get(scattered(map.keys[i]));
      for (int k = 0; holders != null && k < holders.count; k++) {
        found[holders.models[k]] += map.weights[i] * holders.weights[k];
      }
    }
    for (int model = 0; model < found.length; model++) {
      found[model] =
          (float) ContactMap.likeness(found[model], map.squares + maps.get(model).squares);
    }
    return found;
  }
}
