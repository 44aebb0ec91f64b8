package bio.egg.graph.feature;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Inputs that some blocks need besides the structure, such as profiles, each known by its type. */
public final class Resources {
  /** No inputs. */
  public static final Resources NONE = new Resources(Map.of());

  private final Map<Class<?>, Object> values;

  private Resources(Map<Class<?>, Object> values) {
    this.values = Map.copyOf(values);
  }

  /** Returns these and one more. */
  public <T> Resources with(Class<T> type, T value) {
    Map<Class<?>, Object> more = new HashMap<>(values);
    more.put(type, value);
    return new Resources(more);
  }

  /** Returns the input of this type, if there is one. */
  public <T> Optional<T> get(Class<T> type) {
    return Optional.ofNullable(values.get(type)).map(type::cast);
  }
}
