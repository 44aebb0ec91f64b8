package bio.egg.assess;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles and runs the manual's pieces of Java. Its commands are run by {@code .ci/check-docs}.
 */
class ManualTest {
  private static final Path ROOT = Path.of(System.getProperty("egg.root"));

  /** A fenced block, or indented lines that end as statements do. */
  private static final Pattern JAVA =
      Pattern.compile("(?m)(?<=^```java\n)[^`]+|(?<=\n\n)(?: {4}.*;(?: *//.*)?\n)+(?=\n)");

  /**
   * Pieces that need another module are run by a test there, which must hold them word for word.
   */
  private static final Map<String, String> ELSEWHERE =
      Map.of(
          "SparkScoring.", "egg-spark/src/test/java/bio/egg/spark/SparkJobTest.java",
          "BioJava.", "egg-biojava/src/test/java/bio/egg/biojava/BioJavaTest.java");

  /** What the pieces take as given. */
  private static final String GIVEN =
      """
      import bio.egg.assess.*; import bio.egg.assess.batch.*; import bio.egg.core.*; import bio.egg.piscore.*;
      import bio.egg.structure.*; import bio.egg.structure.compare.*; import bio.egg.structure.decoy.*;
      import bio.egg.structure.decoy.DockingPair; import java.nio.file.*; import java.util.*;
      public class Manual implements java.util.concurrent.Callable<Void> {
        Path path = Path.of(System.getProperty("egg.root"), "examples", "1hpv.pdb.gz");
        Path nativeFile = path, modelFile = path.resolveSibling("1hpv-near.cif.gz");
        String folder = path.toString();
        java.io.OutputStream out = java.io.OutputStream.nullOutputStream();
        java.util.concurrent.Executor executor = Runnable::run;
        long seed = 1;
        public Void call() throws Exception {
          Structure complex = Structures.read(path);
      """;

  @Test
  void everyPieceRuns(@TempDir Path folder) throws Exception {
    List<String> pieces = new ArrayList<>();
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      for (Path page :
          Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted()).toList()) {
        if (page.toString().endsWith(".md") && !page.endsWith("tutorial.md")) {
          JAVA.matcher(Files.readString(page).replace("\r\n", "\n"))
              .results()
              .forEach(found -> pieces.add(found.group()));
        }
      }
    }
    assertThat(pieces).hasSizeGreaterThan(7);
    StringBuilder program = new StringBuilder(GIVEN);
    for (String piece : pieces) {
      Optional<String> test =
          ELSEWHERE.keySet().stream().filter(piece::contains).map(ELSEWHERE::get).findAny();
      if (test.isPresent()) {
        assertThat(Files.readString(ROOT.resolve(test.get()))).containsIgnoringWhitespaces(piece);
      } else {
        program.append("{\n").append(piece).append("}\n");
      }
    }
    Path source = Files.writeString(folder.resolve("Manual.java"), program + "return null; } }");

    try (URLClassLoader loader = Fixtures.compiled(source)) {
      ((Callable<?>) loader.loadClass("Manual").getConstructor().newInstance()).call();
    }
  }
}
