package bio.egg.bench;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The arrows of docs/architecture.md. It lives here because this module is built last. */
class ArchitectureTest {
  private static final Map<String, List<String>> MAY_USE =
      Map.ofEntries(
          Map.entry("core", List.of()),
          Map.entry("structure", List.of()),
          Map.entry("graph", List.of("core", "structure")),
          Map.entry("ebm", List.of("core")),
          Map.entry("piscore", List.of("core", "structure")),
          Map.entry("assess", List.of("core", "structure", "graph", "ebm", "piscore")),
          Map.entry("train", List.of("core", "structure", "graph", "ebm", "piscore", "assess")),
          Map.entry("report", List.of("core", "structure", "piscore", "assess", "train")),
          Map.entry(
              "cli",
              List.of("core", "structure", "graph", "ebm", "piscore", "assess", "train", "report")),
          Map.entry("spark", List.of("core", "structure", "piscore", "assess")),
          Map.entry("biojava", List.of("structure")),
          Map.entry("nd4j", List.of("core")),
          Map.entry("cuda", List.of("core")),
          Map.entry("study", List.of("core", "structure", "piscore", "assess", "train", "nd4j")));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importPaths(
              MAY_USE.keySet().stream()
                  .map(
                      module ->
                          Path.of(
                              System.getProperty("egg.root"), "egg-" + module, "target/classes"))
                  .filter(Files::isDirectory)
                  .toList());

  @Test
  void arrowsPointOneWay() {
    MAY_USE.forEach(
        (module, allowed) ->
            noClasses()
                .that()
                .resideInAPackage("bio.egg." + module + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                    MAY_USE.keySet().stream()
                        .filter(other -> !other.equals(module) && !allowed.contains(other))
                        .map(other -> "bio.egg." + other + "..")
                        .toArray(String[]::new))
                .allowEmptyShould(!MAY_USE.get("cli").contains(module))
                .check(CLASSES));
  }

  @Test
  void heavyLibrariesStayInTheirModules() {
    noClasses()
        .that()
        .resideOutsideOfPackages("bio.egg.nd4j..", "bio.egg.cuda..", "bio.egg.study..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.nd4j..", "org.deeplearning4j..", "org.tribuo..", "org.bytedeco..")
        .check(CLASSES);
    noClasses()
        .that()
        .resideOutsideOfPackages("bio.egg.cli..", "bio.egg.spark..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("picocli..", "me.tongfei..")
        .check(CLASSES);
  }

  @Test
  void graphLayersKnowNothingOfProteins() {
    noClasses()
        .that()
        .resideInAPackage("bio.egg.graph")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("bio.egg.structure..")
        .check(CLASSES);
  }

  @Test
  void nothingIsStoredByJavaSerialisation() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(java.io.ObjectInputStream.class, java.io.ObjectOutputStream.class)
        .check(CLASSES);
  }

  @Test
  void noPackagesFormACycle() {
    SlicesRuleDefinition.slices().matching("bio.egg.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  /**
   * A public type outside an internal package is a promise, so it is added to the list on purpose.
   */
  @Test
  void theApiIsTheOneListed() throws IOException {
    assertThat(
            CLASSES.stream()
                .filter(
                    type ->
                        type.isTopLevelClass()
                            && type.getModifiers().contains(JavaModifier.PUBLIC)
                            && !type.getPackageName().contains(".internal"))
                .map(JavaClass::getName)
                .sorted()
                .toList())
        .containsExactlyElementsOf(
            Files.readAllLines(Path.of(System.getProperty("egg.root"), "docs", "api.txt")));
  }
}
