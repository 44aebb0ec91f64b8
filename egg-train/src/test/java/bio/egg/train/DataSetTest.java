package bio.egg.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bio.egg.assess.Fixtures;
import bio.egg.structure.compare.Score;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataSetTest {
  @TempDir Path folder;

  private DataSet read(String table) throws IOException {
    return DataSet.reader()
        .labels(List.of(Files.writeString(folder.resolve("labels.csv"), table)))
        .folder(folder.resolve("pool"))
        .read();
  }

  private static Predicate<Example> heldOut(List<Example> examples, double share) {
    Set<String> families = new FamilySplit(examples).shares(share, 1).get(0);
    return example -> families.contains(example.family());
  }

  @Test
  void foldsHoldOutOtherFamiliesAndLeaveSomeOver() {
    List<Example> examples =
        IntStream.range(0, 100)
            .mapToObj(i -> Example.ofNative(Path.of(i + ".pdb"), "t" + i, "f" + i / 2))
            .toList();
    List<Set<String>> folds = new FamilySplit(examples).shares(0.2, 4);
    assertThat(folds).allSatisfy(fold -> assertThat(fold).hasSize(10));
    assertThat(folds.get(0)).isEqualTo(new FamilySplit(examples).shares(0.2, 1).get(0));
    assertThat(folds.stream().flatMap(Set::stream)).doesNotHaveDuplicates();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Holdout.shares(0.2, 5))
        .withMessageContaining("leave no family over");
    assertThatIllegalArgumentException().isThrownBy(() -> Holdout.shares(0.2, 2).onlyFold(3));
  }

  @Test
  void crossValidationHoldsOutEveryJudgedFamilyOnceInEvenFolds() {
    List<Example> examples =
        IntStream.range(0, 100)
            .mapToObj(
                i -> Example.ofNative(Path.of(i + ".pdb"), "t" + i, i < 20 ? "large" : "f" + i / 2))
            .toList();
    List<Set<String>> folds = new FamilySplit(examples).dealt(examples.subList(0, 60), 3);
    assertThat(folds).extracting(Set::size).containsExactly(1, 10, 10);
    assertThat(folds.stream().flatMap(Set::stream))
        .containsExactlyInAnyOrderElementsOf(
            examples.stream().limit(60).map(Example::family).distinct().toList());
  }

  @Test
  void aFileWithTwoLabelsIsRefused() throws IOException {
    assertThatThrownBy(() -> read("file,qs_best\na.pdb,0.5\n./a.pdb,0.6\n"))
        .hasMessageContainingAll("line 3", "listed before with other labels");
    assertThat(read("file,qs_best\na.pdb,0.5\na.pdb,0.5\n").examples()).hasSize(2);
  }

  @Test
  void rowsThatAComparisonFailedOnAreLeftOut() throws IOException {
    DataSet data =
        read(
            "model,tm_score,qs_best,status,model_number\na.pdb,0.5,0.4,ok,1\nb.pdb,NA,NA,malformed,NA\n");
    assertThat(data.examples()).hasSize(1);
    assertThat(read("model,qs_best,model_number\na.pdb,0.5,1\na.pdb,0.4,2\n").examples())
        .extracting(example -> example.score(Score.QS_BEST))
        .containsExactly(0.5);
  }

  @Test
  void findsModelsByNameAsASpreadsheetListsThem() throws IOException {
    Path file =
        Files.createFile(Files.createDirectories(folder.resolve("pool/deep")).resolve("m1.pdb.gz"));
    assertThat(read("My labels\r\nModel;QS-best;Target\r\n\r\nm1;0,25;t\r\n").examples())
        .containsExactly(new Example(file, "t", "t", "", Map.of(Score.QS_BEST, 0.25), null));
    Files.createFile(folder.resolve("pool/m1.cif"));
    assertThatThrownBy(() -> read("model,qs_best\nm1,1\n"))
        .hasMessageContainingAll("line 2", "could be any of");
  }

  @Test
  void withNoFamiliesGivenModelsOfOneComplexStayTogether() throws IOException {
    Path labels =
        Files.writeString(
            folder.resolve("labels.csv"),
            "model,qs_best\n1hpv,1\n1hpv-wrong,0\n1tii,1\n1tii-wrong,0.7\n");
    DataSet data = DataSet.reader().labels(List.of(labels)).folder(Fixtures.example("")).read();
    List<Boolean> held = data.examples().stream().map(heldOut(data.examples(), 0.5)::test).toList();
    assertThat(held).containsExactly(held.get(0), held.get(0), !held.get(0), !held.get(0));
  }

  @Test
  void aLabelOutside0To1IsNamed() {
    assertThatThrownBy(() -> read("file,tm_score\na.pdb,0.5\nb.pdb,87\n"))
        .hasMessageContainingAll("labels.csv, line 3", "tm_score must lie between 0 and 1, not 87");
  }

  @Test
  void validationTakesWholeFamiliesAndTargets() {
    SplittableRandom random = new SplittableRandom(1);
    List<Example> examples = new ArrayList<>();
    for (int target = 0; target < 400; target++) {
      examples.add(
          Example.ofNative(
              Path.of("x"), "t" + target, target < 100 ? "large" : "f" + random.nextInt(200)));
      // Another table may call the same target's family something else.
      examples.add(Example.ofNative(Path.of("y"), "t" + target, "other" + target));
    }
    Map<Boolean, List<Example>> parts =
        examples.stream().collect(Collectors.partitioningBy(heldOut(examples, 0.2)));
    assertThat(parts.get(true))
        .hasSizeBetween(80, 160)
        .extracting(Example::family)
        .doesNotContain("large")
        .doesNotContainAnyElementsOf(parts.get(false).stream().map(Example::family).toList());
    assertThat(parts.get(true))
        .extracting(Example::target)
        .doesNotContainAnyElementsOf(parts.get(false).stream().map(Example::target).toList());
  }
}
