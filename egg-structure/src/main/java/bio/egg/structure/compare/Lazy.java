package bio.egg.structure.compare;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is computed once, when first asked for, by whichever thread asks. */
final class Lazy<T> {
  private final Supplier<T> supplier;
  private @Nullable T value;

  Lazy(Supplier<T> supplier) {
    this.supplier = supplier;
  }

  synchronized T get() {
    if (value == null) {
      value = supplier.get();
    }
    return value;
  }
}
