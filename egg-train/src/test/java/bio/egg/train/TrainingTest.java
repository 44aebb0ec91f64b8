package bio.egg.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import bio.egg.assess.Assessment;
import bio.egg.assess.Egg;
import bio.egg.assess.Estimate;
import bio.egg.assess.Model;
import bio.egg.assess.internal.network.Calibration;
import bio.egg.assess.internal.network.Distribution;
import bio.egg.assess.internal.network.Reading;
import bio.egg.assess.table.Table;
import bio.egg.core.Engine;
import bio.egg.core.internal.io.Json;
import bio.egg.core.train.Epoch;
import bio.egg.graph.feature.EdgeRule;
import bio.egg.graph.feature.Features;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrainingTest {
  private static final Recipe TINY =
      Presets.named(Presets.DEFAULT)
          .withArchitecture(Presets.residual(8, 1, 0.1, 2))
          .withAllSettings(
              settings -> settings.withEpochs(3).withBatchSize(3).withLearningRate(0.01));

  @TempDir static Path shared;
  private static DataSet data;

  @TempDir Path folder;
  private final Engine engine = Engine.java(1);

  @BeforeAll
  static void makeData() throws IOException {
    data = Dimers.pulledApart(shared);
  }

  private Training training() {
    return Training.on(data)
        .holdout(Holdout.share(0.25))
        .engine(engine)
        .cache(shared.resolve("cache"));
  }

  private Model train(Recipe recipe) throws IOException {
    return training().train(recipe).model();
  }

  private Model train(Recipe recipe, Training.Listener listener) throws IOException {
    return training()
        .checkpoints(folder.resolve("checkpoints"))
        .listener(listener)
        .train(recipe)
        .model();
  }

  @Test
  void learnsAndTheFileScoresAsTheModelDid() throws IOException {
    Model model = train(TINY.withAllSettings(settings -> settings.withEpochs(25)));
    assertThat(engine.bytesInUse()).isZero();
    assertThat(Provenance.of(model.members().get(0)).accuracy())
        .filteredOn(figure -> figure.set().equals("calibration"))
        .hasSize(2)
        .allSatisfy(figure -> assertThat(figure.l1()).isLessThan(figure.constantL1() / 2));
    model.write(folder.resolve("model.safetensors"));
    Structure structure = Structures.read(data.examples().get(5).file());
    assertThat(Egg.load(folder.resolve("model.safetensors")).assess(structure).qsBest().value())
        .isEqualTo(Egg.of(model, engine).assess(structure).qsBest().value());
  }

  @Test
  void anEnsembleAveragesItsMembers() throws IOException {
    Model first = train(TINY);
    Model second = train(TINY.withAllSettings(settings -> settings.withSeed(2)));
    Model.ensemble(List.of(first, second)).write(folder.resolve("both"));
    Model both = Model.read(folder.resolve("both"));
    Structure structure = Structures.read(data.examples().get(5).file());
    List<Estimate> found =
        Stream.of(first, second, both)
            .map(model -> Egg.of(model, engine).assess(structure).qsBest())
            .toList();
    assertThat(found.get(2).value())
        .isNotEqualTo(found.get(0).value())
        .isCloseTo((found.get(0).value() + found.get(1).value()) / 2, within(1e-12));
    assertThat(found.get(2).quantile(0.6))
        .isCloseTo((found.get(0).quantile(0.6) + found.get(1).quantile(0.6)) / 2, within(1e-12));
    double[] logits =
        Stream.of(first, second, both)
            .mapToDouble(model -> Egg.of(model, engine).assess(structure).residues().get(3).lddt())
            .map(lddt -> Math.log(lddt / (1 - lddt)))
            .toArray();
    assertThat(logits[2])
        .isNotEqualTo(logits[0])
        .isCloseTo((logits[0] + logits[1]) / 2, within(1e-5));
    assertThat(Model.ensemble(List.of(first, both)).members()).hasSize(3);
  }

  @Test
  void membersMayReadDifferentFeatures() throws IOException {
    Model first = train(TINY);
    Model other =
        train(TINY.withFeatures(new Features.Schema(EdgeRule.PAPER, List.of("frame", "torsion"))));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Model.ensemble(List.of(other, first, first)).write(bytes);
    Model all = Model.read(new ByteArrayInputStream(bytes.toByteArray()), "all");
    assertThat(all.members().get(1).features()).isSameAs(all.members().get(2).features());
    Structure structure = Structures.read(data.examples().get(5).file());
    ToDoubleFunction<Model> qs = model -> Egg.of(model, engine).assess(structure).qsBest().value();
    assertThat(qs.applyAsDouble(all))
        .isCloseTo((qs.applyAsDouble(other) + 2 * qs.applyAsDouble(first)) / 3, within(1e-12));
  }

  @Test
  void aRunStoppedInEachStageEndsAsAnUnbrokenOne() throws IOException {
    for (String stopIn : List.of("backbone", "energy-qs_best")) {
      Training.Listener stopper =
          new Training.Listener() {
            @Override
            public void onCurve(String stage, List<Epoch> curve) {
              if (stage.equals(stopIn) && curve.size() == 2) {
                throw new CancellationException();
              }
            }
          };
      assertThatThrownBy(() -> train(TINY, stopper)).isInstanceOf(CancellationException.class);
    }
    assertThat(train(TINY, new Training.Listener() {}).checksum())
        .isEqualTo(train(TINY).checksum());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tm-ebm-metalayer",
        "qs-regression-metalayer",
        "tm-regression-transformer",
        "qs-ebm-transformer"
      })
  void thePapersPresetsTrainAndEstimateTheirOneScore(String name) throws IOException {
    Recipe preset = Presets.named(name);
    assertThat(Json.read(Json.write(preset), Recipe.class)).isEqualTo(preset);
    Recipe brief =
        preset
            .withFeatures(new Features.Schema(EdgeRule.PAPER, List.of("amino-acid", "orientation")))
            .withAllSettings(settings -> settings.withEpochs(1));
    Assessment assessment =
        Egg.of(train(brief), engine).assess(Structures.read(data.examples().get(0).file()));
    Estimate estimate = name.startsWith("tm") ? assessment.tmScore() : assessment.qsBest();
    assertThat(estimate.value()).isBetween(0.05, 0.95);
    assertThatThrownBy(name.startsWith("tm") ? assessment::qsBest : assessment::tmScore)
        .hasMessageContaining("not trained to estimate");
  }

  @Test
  void aSearchResumesFromItsTable() throws IOException {
    Recipe base = TINY.withAllSettings(settings -> settings.withEpochs(1));
    Path stopped = folder.resolve("stopped");
    training().tune(SearchSpace.METALAYER, base, null, 10, stopped);
    training().tune(SearchSpace.METALAYER, base, null, 12, stopped);
    training().tune(SearchSpace.METALAYER, base, null, 12, folder.resolve("unbroken"));
    assertThat(Files.readAllLines(stopped.resolve("trials.tsv")))
        .hasSize(13)
        .isEqualTo(Files.readAllLines(folder.resolve("unbroken/trials.tsv")));
    assertThat(Presets.read(stopped.resolve("best.json"), TINY))
        .isEqualTo(Recipe.of(Model.read(stopped.resolve("best.safetensors")).members().get(0)));
    assertThatThrownBy(() -> training().tune(SearchSpace.TRANSFORMER, base, null, 13, stopped))
        .hasMessageContaining("another space");
  }

  @ParameterizedTest
  @EnumSource
  void everySpaceGivesNetworksThatTrain(SearchSpace space) throws IOException {
    Recipe base = TINY.withAllSettings(settings -> settings.withEpochs(1));
    training().tune(space, base, space == SearchSpace.ENERGY ? train(base) : null, 2, folder);
    assertThat(Table.read(folder.resolve("trials.tsv"), "loss").lines())
        .hasSize(2)
        .allSatisfy(trial -> assertThat(trial.number("loss")).isBetween(0.0, 1.0));
  }

  @Test
  void intervalsCoverWhatTheyClaimAndWidenWithNovelty() {
    Calibration calibration =
        Calibration.of(
            IntStream.rangeClosed(-1000, 1000).mapToDouble(i -> i / 5000.0).toArray(), false);
    Reading reading = new Reading(0.5, null);
    assertThat(calibration.estimate(reading, 0).high(0.9)).isCloseTo(0.68, within(0.001));
    assertThat(calibration.estimate(reading, 1).low(0.9)).isCloseTo(0.05, within(1e-9));
    Distribution unknown = Calibration.of(new double[0], false).estimate(reading, 0);
    assertThat(List.of(unknown.low(0.9), unknown.high(0.9))).containsExactly(0.0, 1.0);
  }
}
