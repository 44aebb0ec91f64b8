package bio.egg.train;

import bio.egg.assess.internal.network.Member;
import bio.egg.core.internal.io.Json;
import java.util.List;
import java.util.Objects;

/**
 * What a network was trained on, with what, and how it did.
 *
 * @param dataDigest a hash of the training examples' structures, features and labels
 * @param trainingExamples the different examples that it was trained on
 * @param validationExamples those of the families that were held out
 * @param platform the engine, the Java version and the processor's kind, on which rounding depends
 * @param accuracy figures on the held-out families. They chose the best epoch and calibrated the
 *     intervals, so they flatter a little
 * @param heldOutFamilies families that neither it nor its features were trained on; none in files
 *     from before this was recorded
 * @param libraryVersion the release that trained it; empty in such files
 */
public record Provenance(
    String dataDigest,
    int trainingExamples,
    int validationExamples,
    String platform,
    List<Accuracy> accuracy,
    List<String> heldOutFamilies,
    String libraryVersion) {
  /** Copies the lists. */
  public Provenance {
    accuracy = List.copyOf(accuracy);
    heldOutFamilies = List.copyOf(Objects.requireNonNullElse(heldOutFamilies, List.of()));
    libraryVersion = Objects.requireNonNullElse(libraryVersion, "");
  }

  /** Returns that of a trained network. */
  public static Provenance of(Member member) {
    return Json.read(member.description().provenance().toString(), Provenance.class);
  }
}
