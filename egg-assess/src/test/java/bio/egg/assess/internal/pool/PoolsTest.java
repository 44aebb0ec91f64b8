package bio.egg.assess.internal.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import bio.egg.assess.Fixtures;
import bio.egg.assess.Model;
import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Input;
import bio.egg.assess.internal.evidence.Spread;
import bio.egg.assess.internal.read.PredictionReader;
import bio.egg.assess.internal.read.Result;
import bio.egg.core.Engine;
import bio.egg.core.internal.io.Json;
import bio.egg.structure.AminoAcid;
import bio.egg.structure.Evidence;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.compare.Comparison;
import bio.egg.structure.compare.Reference;
import bio.egg.structure.compare.Score;
import bio.egg.structure.internal.math.Points;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pools of made-up estimates, so that no test here depends on a network. */
class PoolsTest {
  private static final Structure NATIVE = Fixtures.read("1hpv.pdb.gz").proteinOnly();
  private static final Structure WRONG = Fixtures.read("1hpv-wrong.cif.gz");
  private static final Engine ENGINE = Engine.java(1);

  private static Candidate candidate(String name, Structure structure, double estimate) {
    List<Double> belief = Collections.nCopies(1 + Spread.PROBABILITIES.size(), estimate);
    return new Candidate(
        name,
        1,
        Map.of(Score.TM_SCORE, belief, Score.QS_BEST, belief),
        Set.of(Evidence.STRUCTURE),
        "",
        Map.of(),
        1,
        null,
        Outline.of(structure));
  }

  private static Structure elsewhere(Structure structure, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return RigidMotion.ofQuaternion(
            random.nextGaussian(),
            random.nextGaussian(),
            random.nextGaussian(),
            random.nextGaussian())
        .apply(structure);
  }

  private static Structure keeping(IntPredicate residues) {
    StructureBuilder builder = Structure.builder();
    IntStream.range(0, NATIVE.residueCount())
        .filter(residues)
        .forEach(
            residue ->
                builder.chain(residue < 99 ? "Y" : "X").copyResidues(NATIVE, residue, residue + 1));
    return builder.build();
  }

  private static Structure threaded(String... sequences) {
    StructureBuilder builder = Structure.builder();
    for (int chain = 0; chain < sequences.length; chain++) {
      builder.chain("C" + chain);
      for (int i = 0; i < sequences[chain].length(); i++) {
        char letter = sequences[chain].charAt(i);
        builder
            .residue(
                Stream.of(AminoAcid.values())
                    .filter(acid -> acid.letter() == letter)
                    .findAny()
                    .orElseThrow(),
                i)
            .atom("CA", 3.8 * i, 5 * chain, 0);
      }
    }
    return builder.build();
  }

  private static Map<String, List<String>> pools(Map<String, Structure> models) {
    return Targets.of(
        List.copyOf(models.keySet()),
        name -> name,
        name -> Outline.of(models.get(name)),
        name -> null);
  }

  @Test
  void endsAndLoopsMayBeMissingButAMutantOrAnotherNumberOfCopiesIsAnotherTarget() {
    String chain = NATIVE.sequence(0);
    assertThat(
            pools(
                Map.of(
                    "a/whole",
                    NATIVE,
                    "a/swapped",
                    NATIVE.selectChains(1, 0),
                    "a/ends",
                    keeping(residue -> residue > 8 && residue < 190),
                    "a/loop",
                    keeping(residue -> residue < 40 || residue > 52),
                    "a/loops",
                    keeping(residue -> residue % 99 < 70 || residue % 99 > 76),
                    "mutant/x",
                    threaded(chain, chain.substring(0, 50) + "W" + chain.substring(51)),
                    "deletion/x",
                    threaded(chain, chain.substring(0, 40) + chain.substring(45)),
                    "three/x",
                    threaded(chain, chain, chain),
                    "tile_1.pdb",
                    threaded(chain, "ACDEFGHIKLMNPQR"),
                    "tile_2.pdb",
                    threaded(chain, "CDEFGHIKLMNPQRS"))))
        .containsOnlyKeys("a", "mutant", "deletion", "three", "tile_1", "tile_2")
        .hasEntrySatisfying("a", pool -> assertThat(pool).hasSize(5));
  }

  @Test
  void copiesAreOneModelButNearPosesAreNot() {
    List<Candidate> pool =
        List.of(
            candidate("unrelaxed_m.pdb", NATIVE, 0.9),
            candidate("ranked_0.cif", NATIVE.selectChains(1, 0), 0.8),
            candidate("minimised.pdb", Fixtures.shaken(NATIVE, 0.25, 1), 0.7),
            candidate("relaxed_m.pdb", Fixtures.shaken(NATIVE, 0.8, 1), 0.6),
            candidate("docked.pdb", Fixtures.pulled(NATIVE, 0.3), 0.5),
            candidate("sample.pdb", Fixtures.shaken(NATIVE, 0.8, 2), 0.4));
    assertThat(Copies.of(pool)).extracting(List::size).containsExactly(4, 1, 1);
  }

  @Test
  void likenessIsNearTheTrueScoresWhateverTheFrameAndTheOrderOfChains() throws IOException {
    Structure toxin = Fixtures.read("1tii.pdb.gz");
    for (List<Structure> pair :
        List.of(
            List.of(NATIVE, WRONG),
            List.of(NATIVE, Fixtures.read("1hpv-displaced.cif.gz").selectChains(1, 0)),
            List.of(NATIVE, Fixtures.read("1hpv-near.cif.gz")),
            List.of(toxin, Fixtures.read("1tii-wrong.cif.gz")),
            List.of(toxin, toxin.selectChains(6, 2, 0, 5, 4, 1, 3)))) {
      Geometry geometry =
          new Geometry(List.of(Outline.of(pair.get(0)), Outline.of(elsewhere(pair.get(1), 1))));
      Comparison truth = Reference.of(pair.get(0)).compare(pair.get(1));
      assertThat((double) geometry.against(Score.TM_SCORE, new int[] {0}).apply(1)[0])
          .isCloseTo(truth.tmScore(), within(0.05));
      assertThat((double) geometry.against(Score.QS_BEST, new int[] {0}).apply(1)[0])
          .isCloseTo(truth.qsBest(), within(0.2));
    }
  }

  private static List<Candidate> crowd(Structure pose, int size, double estimate) {
    return IntStream.range(0, size)
        .mapToObj(
            i ->
                candidate(
                    "crowd" + pose.hashCode() + "-" + i,
                    elsewhere(Fixtures.shaken(pose, 0.5, i), i),
                    estimate + i * 1e-5))
        .toList();
  }

  private static List<Standings.Place> ranked(List<Candidate> pool, Engine engine) {
    return new Standings(pool, Model.bundled().combination().pools(), engine, () -> {}).places();
  }

  private static double qs(Standings.Place place) {
    return place.scores().get(Score.QS_BEST).value();
  }

  @Test
  void aLoneGoodModelBeatsACrowdOfNearCopies() {
    List<Candidate> pool = new ArrayList<>(crowd(WRONG, 300, 0.45));
    pool.add(candidate("good", NATIVE, 0.9));
    List<Standings.Place> places = ranked(pool, ENGINE);
    assertThat(places.get(0).model().name()).isEqualTo("good");
    assertThat(qs(places.get(1))).isLessThan(0.55);
    assertThat(places).extracting(Standings.Place::clusterSize).startsWith(1, 300);
  }

  @Test
  void amongManyPosesAgreementOutweighsASlightlyHigherEstimate() {
    List<Candidate> pool = new ArrayList<>(crowd(NATIVE, 30, 0.7));
    for (int i = 0; i < 30; i++) {
      float[] xyz = NATIVE.coordinates();
      double[] centre = Points.centroid(xyz, NATIVE.chainAtomStart(1), NATIVE.atomCount());
      RigidMotion.rotation(new double[] {Math.sin(i), Math.cos(3 * i), 0.5}, 1 + i / 10.0, centre)
          .move(xyz, NATIVE.chainAtomStart(1), NATIVE.atomCount());
      pool.add(candidate("stray" + i, NATIVE.withCoordinates(xyz), i == 0 ? 0.78 : 0.4));
    }
    List<Standings.Place> places = ranked(pool, ENGINE);
    assertThat(places.subList(0, 30))
        .allMatch(place -> place.model().name().startsWith("crowd") && place.cluster() == 1);
    Collections.shuffle(pool, new Random(1));
    assertThat(ranked(pool, Engine.java(3)))
        .extracting(PoolsTest::qs)
        .isEqualTo(places.stream().map(PoolsTest::qs).toList());
  }

  @Test
  void oneMisplacedChainBesideALargeRingMakesAnotherCluster() {
    List<Candidate> pool =
        List.of(
            candidate("right", Fixtures.read("1tii.pdb.gz"), 0.9),
            candidate("wrong", Fixtures.read("1tii-wrong.cif.gz"), 0.8));
    assertThat(ranked(pool, ENGINE)).extracting(Standings.Place::cluster).containsExactly(1, 2);
  }

  @Test
  void aSampleOfTheJuryVotesNearlyAsAllWould() {
    double[] weights =
        new SplittableRandom(3)
            .doubles(5000)
            .map(draw -> Math.exp(8 * draw))
            .boxed()
            .sorted(Comparator.reverseOrder())
            .mapToDouble(weight -> weight)
            .toArray();
    Jury.Voters drawn = new Jury.Voters(weights, 100);
    assertThat(drawn.models).hasSizeBetween(90, 101);
    assertThat(
            IntStream.range(0, drawn.models.length)
                .filter(i -> drawn.models[i] < 500)
                .mapToDouble(i -> drawn.shares[i])
                .sum())
        .isCloseTo(
            Arrays.stream(weights, 0, 500).sum() / Arrays.stream(weights).sum(), within(0.02));
  }

  @Test
  void aStoppedRunScoresOnlyWhatIsNewOrChanged(@TempDir Path folder) throws IOException {
    List<String> scored = new ArrayList<>();
    Batch.Task<List<Result<Candidate>>> task =
        PredictionReader.withConfidences()
            .results(
                model -> {
                  scored.add(Input.stem(model.name()));
                  return candidate(model.name(), model.structure(), 0.5);
                });
    List<Path> files = new ArrayList<>();
    for (String name : List.of("kept", "confident", "cut")) {
      files.add(Fixtures.write(NATIVE, folder.resolve(name + ".pdb")));
    }
    Path file = folder.resolve("journal");
    String first;
    try (Journal journal = new Journal(file, "options", false)) {
      first = Json.write(journal.around(task).apply(files.get(0)));
      journal.around(task).apply(files.get(1));
      journal.around(task).apply(files.get(2));
    }
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 100));
    Files.writeString(folder.resolve("confident.json"), "{}");
    scored.clear();
    try (Journal journal = new Journal(file, "options", true)) {
      for (Path model : files) {
        journal.around(task).apply(model);
      }
      assertThat(Json.write(journal.around(task).apply(files.get(0)))).isEqualTo(first);
    }
    assertThat(scored).containsExactly("confident", "cut");
    assertThatThrownBy(() -> new Journal(file, "other options", true).close())
        .hasMessageContaining("other options");
  }
}
