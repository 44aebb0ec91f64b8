package bio.egg.structure;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Real structures for tests. */
public final class Examples {
  private Examples() {}

  /** HIV protease: two chains of 99 residues. */
  public static Structure protease() {
    return read("1hpv.pdb.gz");
  }

  /** Heat-labile enterotoxin IIb: a ring of five chains, D to H, and chains A and C. */
  public static Structure toxin() {
    return read("1tii.pdb.gz");
  }

  /** A file among the reference data; the test is skipped without it. */
  public static Path shared(String name) {
    Path path = Path.of(System.getProperty("egg.shared"), name);
    assumeTrue(Files.exists(path));
    return path;
  }

  private static Structure read(String name) {
    try {
      return Structures.read(Path.of(System.getProperty("egg.root"), "examples", name));
    } catch (StructureException e) {
      throw new UncheckedIOException(e);
    }
  }
}
