package bio.egg.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import bio.egg.assess.Fixtures;
import bio.egg.assess.Model;
import bio.egg.assess.internal.pool.Combination;
import bio.egg.assess.table.Table;
import bio.egg.core.internal.io.Json;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What a predictor's confidences do to {@code egg score}, and how {@code egg calibrate} learns it.
 */
class EvidenceTest {
  private static final Path LAYOUTS = Path.of(System.getProperty("egg.shared"), "layouts");

  @TempDir Path folder;

  private static double number(Map<String, String> row, String column) {
    return Double.parseDouble(row.get(column));
  }

  /** Writes a dimer whose predictor is sure of each chain, and expects this error between them. */
  private Path predicted(
      Structure dimer, String name, double iptm, double error, IntToDoubleFunction plddt)
      throws IOException {
    int size = dimer.residueCount();
    List<List<Double>> pae =
        IntStream.range(0, size)
            .mapToObj(
                i ->
                    IntStream.range(0, size)
                        .mapToObj(
                            j ->
                                plddt.applyAsDouble(i) < 50 || plddt.applyAsDouble(j) < 50
                                    ? 30
                                    : dimer.chainOf(i) == dimer.chainOf(j) ? 2 : error)
                        .toList())
            .toList();
    Files.writeString(
        folder.resolve(name + ".json"),
        Json.write(
            Map.of(
                "iptm",
                iptm,
                "pae",
                pae,
                "plddt",
                IntStream.range(0, size).mapToDouble(plddt).toArray())));
    return Fixtures.write(dimer, folder.resolve(name + ".pdb"));
  }

  @Test
  void aHighPaeSinksAPoseThatLooksGoodAndADamagedFileIsPassedOver() throws IOException {
    Structure dimer = Fixtures.read("1hpv-near.cif.gz");
    Map<String, String> sure =
        Run.egg("score", predicted(dimer, "sure", 0.92, 2, i -> 95)).rows().get(0);
    Path unsure = predicted(dimer, "unsure", 0.15, 25, i -> 85);
    Map<String, String> found = Run.egg("score", unsure).rows().get(0);
    Map<String, String> alone = Run.egg("score", unsure, "--evidence", "structure").rows().get(0);
    assertThat(found)
        .containsEntry("evidence", "structure+plddt+iptm+pae")
        .containsEntry("iptm", "0.1500")
        .containsEntry("interface_pae", "25.0000");
    assertThat(number(sure, "qs_best")).isGreaterThan(0.85);
    assertThat(number(found, "qs_best")).isLessThan(0.5);
    assertThat(alone).containsEntry("evidence", "structure");
    Files.writeString(folder.resolve("unsure.json"), "{\"iptm\": 0.15, \"pae\": [[1,");
    assertThat(Run.egg("score", unsure).rows().get(0))
        .containsEntry("qs_best", alone.get("qs_best"))
        .containsEntry("status", "ok")
        .containsEntry("note", "unsure.json was not used: it is cut off");
  }

  @Test
  void whereADisorderedTailLiesDoesNotMatter() throws IOException {
    Structure dimer = Fixtures.read("1hpv-near.cif.gz");
    IntToDoubleFunction plddt = residue -> residue < 15 ? 25 : 90;
    float[] xyz = dimer.coordinates();
    RigidMotion.translation(7, 0, 7).move(xyz, 0, dimer.atomStart(12));
    Path moved = predicted(dimer.withCoordinates(xyz), "moved", 0.8, 3, plddt);
    assertThat(number(Run.egg("score", moved).rows().get(0), "qs_best"))
        .isCloseTo(
            number(
                Run.egg("score", predicted(dimer, "still", 0.8, 3, plddt)).rows().get(0),
                "qs_best"),
            within(0.01));
    List<Map<String, String>> residues = Run.egg("score", moved, "--per", "residue").rows();
    assertThat(residues.get(3)).containsEntry("plddt", "25.0000");
    assertThat(residues.subList(0, 15)).allMatch(row -> number(row, "lddt") <= 0.25);
  }

  @Test
  void twoSidesAreOneInterface() {
    Path toxin = Fixtures.example("1tii-wrong.cif.gz");
    Map<String, String> whole = Run.egg("score", toxin).rows().get(0);
    Map<String, String> sides = Run.egg("score", toxin, "--chains", "A+C:D+E+F+G+H").rows().get(0);
    assertThat(sides.get("tm_score")).isEqualTo(whole.get("tm_score"));
    assertThat(number(sides, "qs_best")).isLessThan(number(whole, "qs_best") - 0.2);
    assertThat(Run.egg("score", toxin, "--chains", "A+C:D+E", "--per", "interface").rows())
        .singleElement()
        .satisfies(row -> assertThat(row).containsEntry("chain_a", "A+C"));
  }

  @Test
  void calibrationLearnsWhichEvidenceToTrust() throws IOException {
    Structure whole = Fixtures.read("1hpv.pdb.gz");
    Structure small =
        Structure.builder()
            .chain("A")
            .copyResidues(whole, 0, 30)
            .chain("B")
            .copyResidues(whole, 99, 129)
            .build();
    StringBuilder labels = new StringBuilder("file,target,family,tm_score,qs_best\n");
    for (int i = 0; i < 24; i++) {
      // The coordinates say nothing, and the ipTM says all.
      double truth = 0.05 + 0.9 * (i * 7 % 24) / 23;
      Fixtures.write(small, folder.resolve(i + ".pdb"));
      Files.writeString(folder.resolve(i + ".json"), "{\"iptm\": " + (1 + truth) / 2 + "}");
      labels.append("%d.pdb,t%1$d,f%1$d,%s,%2$s\n".formatted(i, truth));
    }
    Path table = Files.writeString(folder.resolve("labels.csv"), labels);
    Path given = folder.resolve("given.safetensors");
    Path fitted = folder.resolve("fitted.safetensors");
    Model.bundled().withCombination(Combination.NONE).write(given);
    assertThat(Run.egg("calibrate", given, "--labels", table, "-o", fitted).err())
        .contains("--unseen");
    Map<String, Double> errors =
        Run.egg("calibrate", given, "--labels", table, "--unseen", "-o", fitted).rows().stream()
            .filter(row -> row.get("score").equals("qs_best"))
            .collect(Collectors.toMap(row -> row.get("predictor"), row -> number(row, "l1")));
    assertThat(errors.get("combined")).isLessThan(errors.get("constant") / 4);
    Map<String, String> row =
        Run.egg("score", folder.resolve("1.pdb"), "--model", fitted).rows().get(0);
    assertThat(row).containsEntry("evidence", "structure+iptm");
    assertThat(number(row, "qs_best")).isCloseTo(0.05 + 0.9 * 7 / 23, within(0.08));
    assertThat(Run.egg("score", folder.resolve("1.pdb"), "--model", given).rows().get(0))
        .containsEntry("evidence", "structure");
  }

  @Test
  void realJobsGiveThePublishedScoresAndTheirDistinctModels() throws IOException {
    assumeTrue(Files.isDirectory(LAYOUTS));
    List<Table.Line> lines = Table.read(LAYOUTS.resolve("values.tsv"), "layout").lines();
    Map<String, List<Map<String, String>>> scored = new HashMap<>();
    assertThat(lines).isNotEmpty();
    for (int i = 0; i < lines.size(); i += 2) {
      Table.Line forth = lines.get(i);
      Table.Line back = lines.get(i + 1);
      List<String> pair =
          List.of(forth.text("model"), forth.text("aligned_on"), forth.text("scored"));
      Map<String, String> row =
          scored
              .computeIfAbsent(
                  forth.text("layout"),
                  name ->
                      Run.egg("score", LAYOUTS.resolve(name + ".tar.gz"), "--per", "interface")
                          .rows())
              .stream()
              .filter(
                  one ->
                      one.get("model").endsWith(pair.get(0))
                          && one.get("chain_a").equals(pair.get(1))
                          && one.get("chain_b").equals(pair.get(2)))
              .findAny()
              .orElseThrow();
      for (String column : List.of("ipsae", "pdockq", "pdockq2")) {
        assertThat(number(row, column))
            .isCloseTo(Math.max(forth.number(column), back.number(column)), within(0.002));
      }
      assertThat(number(row, "ipsae_min"))
          .isCloseTo(Math.min(forth.number("ipsae"), back.number("ipsae")), within(0.002));
      assertThat(number(row, "lis"))
          .isCloseTo((forth.number("lis") + back.number("lis")) / 2, within(0.002));
    }
    for (Table.Line job : Table.read(LAYOUTS.resolve("layouts.tsv"), "layout").lines()) {
      List<Map<String, String>> rows =
          Run.egg("rank", LAYOUTS.resolve(job.text("layout") + ".tar.gz")).rows();
      assertThat(rows).as(job.text("layout")).hasSize((int) job.number("structures"));
      assertThat(rows)
          .filteredOn(row -> !row.get("model").contains("ground_truth"))
          .allMatch(row -> !row.get("pdockq").equals("NA"));
    }
  }
}
