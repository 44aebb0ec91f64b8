package bio.egg.cli;

import static org.assertj.core.api.Assertions.assertThat;

import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PiScoreCommandTest {
  private static final Path DIMER =
      Path.of(System.getProperty("egg.root"), "examples", "1hpv.pdb.gz");
  private static final Path TOXIN = DIMER.resolveSibling("1tii.pdb.gz");

  @TempDir Path folder;

  private Path save(String name, Structure structure) throws IOException {
    try (OutputStream out = Files.newOutputStream(folder.resolve(name))) {
      Structures.write(structure, name, out);
    }
    return folder.resolve(name);
  }

  @Test
  void aModelThatFailsLeavesTheFilesOthers() throws IOException {
    Structure dimer = Structures.read(DIMER);
    List<String> lines = new ArrayList<>();
    for (Structure model : List.of(dimer.selectChains(0), dimer)) {
      lines.add("MODEL");
      Files.readAllLines(save("one.pdb", model)).stream()
          .filter(line -> line.startsWith("ATOM"))
          .forEach(lines::add);
      lines.add("ENDMDL");
    }
    Run run = Run.egg("piscore", Files.write(folder.resolve("both.pdb"), lines));
    assertThat(run.status()).isOne();
    assertThat(run.rows())
        .extracting(row -> row.get("status"))
        .containsExactly("single_chain", "ok");

    Path namesake =
        Files.copy(DIMER, Files.createDirectory(folder.resolve("other")).resolve("both.pdb.gz"));
    Path output = folder.resolve("out");
    assertThat(
            Run.egg(
                    "piscore",
                    folder.resolve("both.pdb"),
                    namesake,
                    "--format",
                    "original",
                    "-o",
                    output)
                .status())
        .isOne();
    try (Stream<Path> files = Files.list(output)) {
      assertThat(Files.readAllLines(files.findAny().orElseThrow()))
          .map(line -> line.substring(0, line.indexOf(',')))
          .endsWith(folder.resolve("both.pdb") + "_2", namesake.toString())
          .hasSize(3);
    }
  }

  @Test
  void givesEachInputItsRowsOrItsStatus() throws IOException {
    Path single = save("single.cif", Structures.read(DIMER).selectChains(0));
    Path apart = save("apart.pdb", Structures.read(TOXIN).selectChains(List.of("D", "F")));
    Run run =
        Run.egg(
            "piscore",
            single,
            DIMER,
            apart,
            Files.createFile(folder.resolve("empty.pdb")),
            "--paper-thresholds");
    assertThat(run.out())
        .startsWith(
            "model side_a side_b pi_score interface_residues polar hydrophobic charged conserved contact_pairs sc hydrogen_bonds salt_bridges solvation_energy area p_value status"
                .replace(' ', '\t'));
    assertThat(run.rows())
        .extracting(row -> row.get("status"))
        .containsExactly("single_chain", "ok", "no_interface", "empty");
    assertThat(run.rows().get(1)).containsEntry("side_a", "A").containsEntry("conserved", "NA");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void scoresChosenSides() {
    List<Map<String, String>> rows = Run.egg("piscore", TOXIN, DIMER, "--chains", "D+F:E").rows();
    assertThat(rows)
        .extracting(row -> row.get("side_a") + " " + row.get("status"))
        .containsExactly("D+F ok", "NA no_such_chain");
    assertThat(Run.egg("piscore", DIMER, "--chains", "antibody").rows().get(0))
        .containsEntry("status", "no_such_chain");
    assertThat(Run.egg("piscore", TOXIN, "--chains", "D+E:E").status()).isEqualTo(2);
    assertThat(Run.egg("piscore", TOXIN, "--resolution", "5").status()).isEqualTo(2);
  }

  @Test
  void usesAnAlignmentOnlyForItsOwnSequence() throws IOException {
    Path alignment =
        Files.writeString(
            folder.resolve("a.a3m"), ">query\n" + Structures.read(DIMER).sequence(0) + "\n");
    assertThat(Run.egg("piscore", DIMER, TOXIN, "--alignment", alignment).rows())
        .extracting(row -> row.get("conserved") + " " + row.get("status"))
        .containsExactly("0.5 ok", "NA no_alignment");
    assertThat(Run.egg("piscore", DIMER, "--alignment", folder, "-o", alignment).status())
        .isEqualTo(2);
  }

  @Test
  void takesAColabFoldFolderForBothModelsAndAlignments() throws IOException {
    String sequence = Structures.read(DIMER).sequence(0);
    Files.copy(DIMER, folder.resolve("job_unrelaxed_rank_001.pdb.gz"));
    Files.writeString(folder.resolve("job.a3m"), "#99\t2\n>101\n" + sequence + "\n");
    Files.writeString(folder.resolve("log.txt"), "Done\n");
    Files.writeString(
        Files.createDirectory(folder.resolve("job_env")).resolve("uniref.a3m"),
        ">101\n" + sequence + "\n\0>102\nMKV\n\0");
    assertThat(Run.egg("piscore", folder, "--alignment", folder).rows())
        .extracting(row -> row.get("conserved") + " " + row.get("status"))
        .containsExactly("0.5 ok");
  }

  @Test
  void saysWhereAModelLiesOutsideItsMap() {
    Path map =
        DIMER.resolveSibling(
            "../egg-piscore/src/test/resources/bio/egg/piscore/internal/density/xyz.mrc");
    assertThat(Run.egg("piscore", DIMER, "--map", map, "--resolution", 5).rows().get(0))
        .containsEntry("status", "outside_map")
        .containsEntry("ccc", "NA");
    assertThat(Run.egg("piscore", DIMER, "--map", map, "--resolution", 0.5).status()).isEqualTo(2);
  }

  @Test
  void writesTheOriginalsTablesAndKeepsEarlierOnes() throws IOException {
    Path model = Files.copy(DIMER, folder.resolve("RNApol.pdb.gz"));
    Path output = folder.resolve("out");
    for (int run = 0; run < 2; run++) {
      assertThat(Run.egg("piscore", model, "--format", "original", "-o", output).status()).isZero();
    }
    List<Path> files;
    try (Stream<Path> all = Files.list(output)) {
      files = all.sorted().toList();
    }
    assertThat(files).hasSize(6);
    assertThat(files.get(0).getFileName().toString())
        .matches("filter_intf_features_\\d\\d\\.\\d\\d\\.\\d\\d_\\d\\d-\\d\\d\\.csv");
    assertThat(Files.readString(files.get(0)))
        .matches(
            "pdb,interface,Num_intf_residues,Polar,Hydrophobhic,Charged,contact_pairs, sc, hb, sb, int_solv_en, int_area, pvalue\nRNApol,B_A(,-?[\\d.]+){11}\n");
    assertThat(Files.readString(files.get(4)))
        .matches("#PDB,chains,predicted_class,pi_score\nRNApol,B_A,1,[\\d.]+\n");
  }
}
