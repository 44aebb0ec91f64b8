package bio.egg.graph.feature;

import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A block's part of the {@link Statistics}: a saved model's own, failing that the user's, failing
 * that the bundled ones, which are read only then.
 */
final class Fitted<T> {
  private final Function<Statistics, T> part;
  private final Supplier<T> value;
  private final boolean saved;

  Fitted(Function<Statistics, T> part) {
    this(part, () -> part.apply(Statistics.bundled()), false);
  }

  private Fitted(Function<Statistics, T> part, Supplier<T> value, boolean saved) {
    this.part = part;
    this.value = value;
    this.saved = saved;
  }

  T get() {
    return value.get();
  }

  Fitted<T> saved(T own) {
    return new Fitted<>(part, () -> own, true);
  }

  Fitted<T> using(Resources resources) {
    return resources
        .get(Statistics.class)
        .filter(given -> !saved)
        .map(given -> new Fitted<>(part, () -> part.apply(given), false))
        .orElse(this);
  }
}
