package bio.egg.cli.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.assess.table.Table;
import bio.egg.structure.AminoAcid;
import bio.egg.structure.Assemblies;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.StructureFormat;
import bio.egg.structure.internal.energy.RosettaTable;
import bio.egg.structure.internal.secondary.Psipred;
import bio.egg.structure.internal.sequence.Alignment;
import bio.egg.structure.internal.sequence.Profile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Text has no checksum, so a damaged byte may change its own record, but never the others. */
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TextFuzzTest {
  @TempDir Path folder;

  private <T> void fuzz(String text, Fuzzer.Reader<List<T>> reader) throws IOException {
    fuzz("", text, "", reader);
  }

  /**
   * A line end belongs to two records, and a file that is cut loses only its last ones. The text
   * before and after, on which all records depend, stays whole.
   */
  private <T> void fuzz(String before, String text, String after, Fuzzer.Reader<List<T>> reader)
      throws IOException {
    Fuzzer.run(
        folder.resolve("input"),
        (before + text + after).getBytes(StandardCharsets.UTF_8),
        before.length(),
        before.length() + text.length(),
        reader,
        (whole, damaged, cut) -> {
          assertThat(whole).hasSizeGreaterThan(3).doesNotHaveDuplicates();
          if (cut) {
            assertThat(whole.subList(0, Math.max(0, damaged.size() - 1)))
                .isEqualTo(damaged.subList(0, Math.max(0, damaged.size() - 1)));
          } else {
            assertThat(whole.stream().filter(record -> !damaged.contains(record)))
                .hasSizeLessThan(3);
            assertThat(damaged.stream().filter(record -> !whole.contains(record)))
                .hasSizeLessThan(3);
          }
        });
  }

  private static String lines(IntFunction<String> line) {
    return IntStream.rangeClosed(1, 6).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
  }

  private static List<String> scores(Path file) throws IOException {
    List<String> rows = new ArrayList<>();
    for (Table.Line line : Table.read(file, "model", "tm_score", "qs_best").lines()) {
      rows.add(
          line.text("model") + " " + line.number("tm_score") + " " + line.numberOrNaN("qs_best"));
    }
    return rows;
  }

  @ParameterizedTest
  @ValueSource(strings = {"m%d\t0.%d\t0.25", "\"m, %d\",0.%d,NA", "m%d;0,%d;25%%"})
  void tables(String row) throws IOException {
    String separator = row.contains("\t") ? "\t" : row.contains(";") ? ";" : ",";
    fuzz(
        String.join(separator, "model", "TM-score", "qs_best\n") + lines(i -> row.formatted(i, i)),
        TextFuzzTest::scores);
  }

  @Test
  void caspFiles() throws IOException {
    fuzz(
        "PFRMAT QA\nTARGET H1\nAUTHOR 0000-0000-0000\nMETHOD x\nMODEL 1\nQMODE 2\n"
            + lines(i -> "H1TS00%d_1 0.%d X A1:0.9\nB2:0.1".formatted(i, i))
            + "END\n",
        TextFuzzTest::scores);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a3m", "fasta", "stockholm"})
  void alignments(String format) throws IOException {
    IntFunction<String> row =
        i ->
            "AC"
                + (format.equals("a3m") ? "k".repeat(i - 1) : "")
                + "DE"
                + "FGHIKLM".charAt(i)
                + "NPQ";
    boolean stockholm = format.equals("stockholm");
    fuzz(
        stockholm ? "# STOCKHOLM 1.0\nq ACDEFNPQ\n#\n" : ">q\nACDEFNPQ\n#\n",
        stockholm
            ? lines(i -> "s" + i + " " + row.apply(i)) + "//\n"
            : lines(i -> ">s" + i + "\n" + row.apply(i)),
        "",
        file -> {
          Alignment alignment = Alignment.read(file);
          return IntStream.range(0, alignment.depth())
              .mapToObj(
                  i ->
                      IntStream.range(0, alignment.sequence().length())
                          .mapToObj(c -> alignment.symbol(i, c))
                          .toList())
              .toList();
        });
  }

  @Test
  void profiles() throws IOException {
    fuzz(
        "\nA R N D C Q E G H I L K M F P S T W Y V\n"
            + lines(i -> i + " M" + (" " + -i).repeat(19) + " 7"),
        file -> {
          Profile profile = Profile.read(file);
          return IntStream.range(0, profile.sequence().length())
              .mapToObj(
                  i ->
                      IntStream.range(0, Profile.WIDTH)
                          .mapToObj(acid -> profile.score(i, acid))
                          .toList())
              .toList();
        });
  }

  @Test
  void psipred() throws IOException {
    fuzz(
        "# PSIPRED VFORMAT\n\n"
            + lines(
                i -> i + " " + "ACDEFGH".charAt(i) + " " + "HEC".charAt(i % 3) + " 0.1 0.2 0.7"),
        file -> {
          Psipred read = Psipred.read(file);
          return IntStream.range(0, read.states().length())
              .mapToObj(i -> read.sequence().charAt(i) + " " + read.states().charAt(i))
              .toList();
        });
  }

  @Test
  void rosettaTables() throws IOException {
    StructureBuilder builder = Structure.builder().chain("A");
    IntStream.rangeClosed(1, 6)
        .forEach(i -> builder.residue(AminoAcid.GLY, i).atom("CA", 4 * i, 0, 0));
    Structure model = builder.build();
    fuzz(
        "label "
            + String.join(" ", RosettaTable.TERMS)
            + "\n"
            + lines(i -> "GLY_" + i + (" 0." + i).repeat(20))
            + "#END\n",
        file -> {
          RosettaTable table = RosettaTable.read(file, model);
          return IntStream.range(0, 6)
              .mapToObj(i -> IntStream.range(0, 20).mapToObj(term -> table.get(term, i)).toList())
              .toList();
        });
  }

  @ParameterizedTest
  @EnumSource(StructureFormat.class)
  void assemblies(StructureFormat format) throws IOException {
    String remarks =
        "REMARK 350 BIOMOLECULE: 1\nREMARK 350 APPLY THE FOLLOWING TO CHAINS: A\n"
            + lines(
                i ->
                    """
                REMARK 350   BIOMT1   %1$d  0.000000 -1.000000  0.000000       %1$d0.00000
                REMARK 350   BIOMT2   %1$d  1.000000  0.000000  0.000000        0.00000
                REMARK 350   BIOMT3   %1$d  0.000000  0.000000  1.000000        0.00000"""
                        .formatted(i));
    String tables =
        "_pdbx_struct_assembly_gen.assembly_id 1\n_pdbx_struct_assembly_gen.oper_expression 1,2,3,4,5,6\n"
            + "_pdbx_struct_assembly_gen.asym_id_list A\nloop_\n_pdbx_struct_oper_list.id\n"
            + IntStream.rangeClosed(1, 3)
                .mapToObj(
                    "#matrix[%1$d][1]\n#matrix[%1$d][2]\n#matrix[%1$d][3]\n#vector[%1$d]\n"
                        ::formatted)
                .collect(Collectors.joining())
                .replace("#", "_pdbx_struct_oper_list.")
            + lines("%1$d 0 -1 0 %1$d0 1 0 0 0 0 0 1 0"::formatted);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    format.write(
        Structure.builder()
            .chain("A")
            .residue(AminoAcid.GLY, 1)
            .atom("CA", 0, 0, 0)
            .atom("C", 1, 2, 3)
            .build(),
        out);
    String atoms = out.toString(StandardCharsets.UTF_8);
    boolean pdb = format == StructureFormat.PDB;
    fuzz(
        pdb ? "" : atoms,
        pdb ? remarks : tables,
        pdb ? "\n" + atoms : "",
        file -> {
          Structure assembly = Assemblies.read(file, "1");
          return IntStream.range(0, assembly.chainCount())
              .mapToObj(
                  chain -> {
                    assertThat(assembly.distanceSquared(2 * chain, 2 * chain + 1))
                        .isCloseTo(14, within(0.7f));
                    return Arrays.toString(assembly.selectChains(chain).coordinates());
                  })
              .toList();
        });
  }
}
