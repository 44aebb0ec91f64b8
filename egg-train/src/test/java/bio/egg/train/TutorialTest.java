package bio.egg.train;

import static org.assertj.core.api.Assertions.assertThat;

import bio.egg.assess.Egg;
import bio.egg.assess.Fixtures;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TutorialTest {
  @Test
  void theTutorialCompilesLearnsAndReloads(@TempDir Path folder)
      throws IOException, ReflectiveOperationException {
    Path root = Path.of(System.getProperty("egg.root"));
    String page = Files.readString(root.resolve("docs/tutorial.md"));
    int start = page.indexOf("```java\n") + 8;
    Path source =
        Files.writeString(
            folder.resolve("Tutorial.java"), page.substring(start, page.indexOf("```", start)));

    Path model = folder.resolve("mine.safetensors");
    try (URLClassLoader loader = Fixtures.compiled(source)) {
      loader
          .loadClass("Tutorial")
          .getMethod("main", String[].class)
          .invoke(
              null, (Object) new String[] {root.resolve("examples").toString(), model.toString()});
    }
    Egg egg = Egg.load(model);
    assertThat(egg.assess(Fixtures.read("1hpv.pdb.gz")).qsBest().value())
        .isGreaterThan(egg.assess(Fixtures.read("1hpv-wrong.cif.gz")).qsBest().value() + 0.3);
  }
}
