package bio.egg.assess.internal;

import java.util.Objects;

/** The version of this library, which the command shows and which models and reports record. */
public final class Version {
  private Version() {}

  /** Returns the version in the jar's manifest, or "unpackaged" for classes outside a jar. */
  public static String current() {
    return Objects.requireNonNullElse(
        Version.class.getPackage().getImplementationVersion(), "unpackaged");
  }
}
