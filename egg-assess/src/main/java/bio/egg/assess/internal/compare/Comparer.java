package bio.egg.assess.internal.compare;

import bio.egg.assess.batch.Failure;
import bio.egg.structure.InputException;
import bio.egg.structure.Prediction;
import bio.egg.structure.Status;
import bio.egg.structure.Structures;
import bio.egg.structure.compare.Comparison;
import bio.egg.structure.compare.Reference;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Compares predictions with their targets' references, of which it keeps the latest. Threads may
 * share it.
 */
public final class Comparer {
  /** A reference that is read by the first thread that needs it. */
  private final class Slot {
    private @Nullable Reference reference;

    synchronized Reference read(Path file) throws IOException {
      if (reference == null) {
        reference = options.apply(Reference.of(Structures.read(file)));
      }
      return reference;
    }
  }

  final Targets targets;
  private final UnaryOperator<Reference> options;
  private final Map<String, String> mapping;
  private final int kept;
  private final Map<Path, Slot> latest = new LinkedHashMap<>();

  /**
   * Prepares for a batch.
   *
   * @param options applies the user's choices to each reference
   * @param mapping the reference's chain by the model's, or empty for the best mapping
   */
  public Comparer(
      Targets targets, UnaryOperator<Reference> options, Map<String, String> mapping, int threads) {
    this.targets = targets;
    this.options = options;
    this.mapping = mapping;
    kept = threads + 1;
  }

  /** A target's reference. */
  public Reference reference(Target target) throws IOException {
    return slot(target.reference()).read(target.reference());
  }

  private synchronized Slot slot(Path file) {
    Slot slot = Objects.requireNonNullElseGet(latest.remove(file), Slot::new);
    latest.put(file, slot);
    if (latest.size() > kept) {
      latest.remove(latest.keySet().iterator().next());
    }
    return slot;
  }

  Comparison compare(Prediction model, Target target) throws IOException {
    Reference reference;
    try {
      reference = reference(target);
    } catch (IOException e) {
      throw new InputException(
          Status.NO_REFERENCE, "its reference cannot be used: " + Failure.of(e).message());
    }
    return mapping.isEmpty()
        ? reference.compare(model.structure())
        : reference.compare(model.structure(), mapping);
  }
}
