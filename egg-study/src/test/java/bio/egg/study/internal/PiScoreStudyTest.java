package bio.egg.study.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.assess.table.Table;
import bio.egg.core.Engine;
import bio.egg.piscore.features.Feature;
import bio.egg.piscore.features.FeatureValues;
import bio.egg.piscore.internal.study.Study;
import bio.egg.piscore.internal.svm.PiModel;
import bio.egg.structure.Sides;
import bio.egg.study.internal.LabelledInterface.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PiScoreStudyTest {
  private static final List<LabelledInterface> INTERFACES = interfaces();
  private static final Study.Settings SETTINGS =
      new Study.Settings(Engine.java(1), 1, 1, 1, (part, done, total) -> {});

  /** Sc tells the classes apart, and so do their contacts; every other feature is noise. */
  private static List<LabelledInterface> interfaces() {
    Random random = new Random(1);
    List<Kind> kinds = List.of(Kind.PD1, Kind.PD2, Kind.ND, Kind.ND, Kind.POOL);
    List<LabelledInterface> all = new ArrayList<>();
    for (int i = 0; i < 400; i++) {
      Kind kind = kinds.get(i % kinds.size());
      boolean right = kind == Kind.POOL ? i % 2 == 0 : kind != Kind.ND;
      Map<Feature, Double> values = new EnumMap<>(Feature.class);
      for (Feature feature : Feature.values()) {
        values.put(feature, random.nextDouble());
      }
      values.put(Feature.AREA, 500.0 + 50 * random.nextInt(10));
      values.put(Feature.SC, (right ? 0.7 : 0.4) + 0.04 * random.nextGaussian());
      LabelledInterface.Origin origin =
          new LabelledInterface.Origin(
              kind, "file" + i, "T", "family" + i / 10, "made up", right ? 0.9 : 0.1);
      all.add(
          new LabelledInterface(
              origin,
              Sides.parse("A:B"),
              true,
              right ? "LIAG" : "KKGA",
              new FeatureValues(values)));
    }
    return all;
  }

  @Test
  void findsTheOneFeatureThatMatters(@TempDir Path folder) throws IOException {
    InterfaceTable.write(Study.Source.DECOYS.measuredIn(folder), INTERFACES);
    Study.find().orElseThrow().run(SETTINGS, folder);
    List<Table.Line> classifiers =
        Table.read(folder.resolve("classifiers.tsv"), "classifier").lines();
    assertThat(classifiers).hasSize(38);
    for (Table.Line line : classifiers) {
      boolean blind = Set.of("constant", "shortcut").contains(line.text("classifier"));
      assertThat(line.number("accuracy"))
          .as(line.text("classifier"))
          .isBetween(blind ? 0.3 : 0.9, blind ? 0.7 : 1);
    }
    Table ranking = Table.read(folder.resolve("ranking.tsv"), "feature");
    assertThat(ranking.lines().get(0).text("feature")).isEqualTo("sc");
    assertThat(ranking.lines().get(0).number("mean")).as("first by all five methods").isEqualTo(1);
    assertThat(Table.read(folder.resolve("pools.tsv"), "auc").lines().get(0).number("auc"))
        .isGreaterThan(0.95);
    assertThat(PiModel.read(folder.resolve("b.safetensors")).notes())
        .containsEntry("data", "{PD1=80, PD2=80, ND=160}");
  }

  @Test
  void splitsHoldOutThirtyPercentAndKeepFamiliesWhole() {
    TrainingSet data = TrainingSet.modelA(INTERFACES);
    for (int seed = 0; seed < 20; seed++) {
      TrainingSet test = Split.of(data, Split.Protocol.STRATIFIED, seed).test();
      assertThat(test.members()).hasSize(72).filteredOn(LabelledInterface::positive).hasSize(24);
      Split split = Split.of(data, Split.Protocol.FAMILY, seed);
      assertThat(families(split.test()))
          .hasSize(12)
          .doesNotContainAnyElementsOf(families(split.training()));
    }
  }

  private static Set<String> families(TrainingSet data) {
    return data.members().stream().map(each -> each.origin().family()).collect(Collectors.toSet());
  }

  @Test
  void theSvmGivesTheSameOnNd4j() {
    Split split = Split.of(TrainingSet.modelB(INTERFACES), Split.Protocol.FAMILY, 1);
    try (Engine nd4j = Engine.open("nd4j", 1)) {
      assertThat(Learner.SVM.score(split, nd4j, 1))
          .containsExactly(Learner.SVM.score(split, Engine.java(1), 1), within(1e-3));
    }
  }

  @Test
  void measuresEachSourceIntoItsTableAndCountsFailures(@TempDir Path folder) throws IOException {
    Files.copy(
        Path.of(System.getProperty("egg.root"), "examples", "1hpv.pdb.gz"),
        folder.resolve("dimer"));
    Path table =
        Files.writeString(folder.resolve("natives.csv"), "file,target\ndimer,T\nabsent,U\n");
    assertThat(
            new PiScoreStudy()
                .measure(Map.of(Study.Source.NATIVES, table), List.of(), 1, SETTINGS, folder))
        .isOne();
    assertThat(InterfaceTable.read(folder.resolve("interfaces-natives.tsv")))
        .extracting(LabelledInterface::kind)
        .containsExactly(Kind.PD1);
  }
}
