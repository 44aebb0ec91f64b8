package bio.egg.cli;

import bio.egg.structure.Sides;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --chains}. */
final class ChainsOption {
  @Option(
      names = "--chains",
      paramLabel = "H+L:A",
      description =
          "Score the interface between these two sides, each taken as one partner. 'antibody'"
              + " finds the chains of antibodies and T-cell receptors, and sets them against the"
              + " rest.")
  private @Nullable String text;

  /** How to find the sides, if the option was given. */
  Optional<Sides.Rule> rule() {
    return Optional.ofNullable(text)
        .map(given -> UsageException.checking(() -> Sides.Rule.parse(given)));
  }
}
