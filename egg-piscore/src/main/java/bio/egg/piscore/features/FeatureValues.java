package bio.egg.piscore.features;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;

/** A value for each feature, NaN where it has none. Immutable. */
public record FeatureValues(Map<Feature, Double> values) {
  /** Copies the map, which may leave features out. */
  public FeatureValues {
    Map<Feature, Double> copy = new EnumMap<>(Feature.class);
    copy.putAll(values);
    copy.values().removeIf(value -> value.isNaN());
    values = Collections.unmodifiableMap(copy);
  }

  /** A feature's value, or NaN. */
  public double get(Feature feature) {
    return values.getOrDefault(feature, Double.NaN);
  }

  /** Whether a feature has a value. */
  public boolean has(Feature feature) {
    return values.containsKey(feature);
  }
}
