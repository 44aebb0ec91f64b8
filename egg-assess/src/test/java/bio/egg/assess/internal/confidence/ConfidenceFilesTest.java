package bio.egg.assess.internal.confidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Confidence;
import bio.egg.structure.Evidence;
import bio.egg.structure.Prediction;
import bio.egg.structure.ResidueKind;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ConfidenceFilesTest {
  /** Two residues and a phosphoserine of ten atoms, a nucleotide, an ion, and two more residues. */
  private static final Structure MODEL = model();

  /** The token of each protein residue, where the phosphoserine has one for each atom. */
  private static final int[] TOKENS = {0, 2, 11, 14, 15};

  private static final int SIZE = 16;

  @TempDir Path folder;

  private static Structure model() {
    StructureBuilder builder =
        Structure.builder()
            .bFactor(80)
            .chain("A")
            .residue(AminoAcid.GLY, 1)
            .atom("CA", 0, 0, 0)
            .residue("SEP", ResidueKind.MODIFIED_AMINO_ACID, 2);
    List<String> atoms = List.of("N", "CA", "C", "O", "CB", "OG", "P", "O1P", "O2P", "O3P");
    atoms.forEach(atom -> builder.atom(atom, 3, atoms.indexOf(atom), 0));
    return builder
        .residue(AminoAcid.GLY, 3)
        .atom("CA", 7, 0, 0)
        .chain("D")
        .residue("DA", ResidueKind.NUCLEOTIDE, 1)
        .atom("C1'", 0, 0, -6)
        .atom("C3'", 1, 0, -6)
        .chain("Z")
        .residue("ZN", ResidueKind.LIGAND, 1)
        .atom("ZN", 9, 9, 9)
        .chain("B")
        .bFactor(60)
        .residue(AminoAcid.GLY, 1)
        .atom("CA", 0, 0, 5)
        .residue(AminoAcid.GLY, 2)
        .atom("CA", 30, 0, 5)
        .build();
  }

  private static double error(int row, int column) {
    return row + column / 20.0;
  }

  private static String matrix(int size) {
    return IntStream.range(0, size)
        .mapToObj(
            row ->
                IntStream.range(0, size)
                    .mapToObj(column -> String.valueOf(error(row, column)))
                    .toList())
        .toList()
        .toString();
  }

  private static byte[] npy(String shape, double... values) {
    byte[] header =
        ("{'descr': '<f4', 'fortran_order': False, 'shape': (" + shape + "), }\n")
            .getBytes(StandardCharsets.ISO_8859_1);
    ByteBuffer bytes =
        ByteBuffer.allocate(10 + header.length + 4 * values.length)
            .order(ByteOrder.LITTLE_ENDIAN)
            .put("\u0093NUMPY\1\0".getBytes(StandardCharsets.ISO_8859_1))
            .putShort((short) header.length)
            .put(header);
    Arrays.stream(values).forEach(value -> bytes.putFloat((float) value));
    return bytes.array();
  }

  private static byte[] npyMatrix() {
    return npy(
        SIZE + ", " + SIZE,
        IntStream.range(0, SIZE * SIZE).mapToDouble(i -> error(i / SIZE, i % SIZE)).toArray());
  }

  private static byte[] npz(String key, byte[] array) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.putNextEntry(new ZipEntry(key + ".npy"));
      zip.write(array);
    }
    return bytes.toByteArray();
  }

  private void write(String name, Object content) throws IOException {
    try (OutputStream file = Files.newOutputStream(folder.resolve(name));
        OutputStream out =
            name.endsWith(".gz")
                ? new GZIPOutputStream(file)
                : name.endsWith(".zst") ? new ZstdOutputStream(file) : file) {
      out.write(
          content instanceof byte[] bytes
              ? bytes
              : content
                  .toString()
                  .replace('\'', '"')
                  .replace("PAE", matrix(SIZE))
                  .getBytes(StandardCharsets.UTF_8));
    }
  }

  private Confidence read(String stem) {
    return new ConfidenceFiles().read(stem, ConfidenceFiles.Folder.of(folder.resolve(stem)), MODEL);
  }

  static Stream<Arguments> layouts() throws IOException {
    String ranking =
        "{'iptm+ptm': {'m': 0.78, 'n': 0.1}, 'iptm': {'m': 0.75}, 'order': ['n', 'm']}";
    return Stream.of(
        Arguments.of(
            "model",
            Map.of(
                "summary_confidences.json",
                "{'iptm': 0.75}",
                "confidences.json.zst",
                "{'contact_probs': PAE, 'pae': PAE}")),
        Arguments.of(
            "fold_x_model_3",
            Map.of(
                "fold_x_summary_confidences_3.json",
                "{'iptm': 0.75, 'chain_pair_iptm': [[1, null, 0, 0.5], [null, 1, 0, 0], [0, 0, 1, 0], [0.4, 0, 0, 1]]}",
                "fold_x_full_data_3.json",
                "{'atom_chain_ids': ['A'], 'pae': PAE}")),
        Arguments.of(
            "ranked_1",
            Map.of(
                "ranking_debug.json",
                ranking,
                "pae_m.json.gz",
                "[{'predicted_aligned_error': PAE}]")),
        Arguments.of(
            "ranked_7_unrelaxed_m",
            Map.of(
                "ranking_debug.json", ranking, "pae_m.json", "[{'predicted_aligned_error': PAE}]")),
        Arguments.of(
            "x_relaxed_rank_001_y",
            Map.of("x_scores_rank_001_y.json", "{'max_pae': 9, 'pae': PAE, 'iptm': 0.75}")),
        Arguments.of(
            "x_model_0",
            Map.of(
                "confidence_x_model_0.json",
                "{'iptm': 0.9, 'protein_iptm': 0.75}",
                "pae_x_model_0.npz",
                npz("pae", npyMatrix()))),
        Arguments.of(
            "pred.model_idx_0",
            Map.of(
                "scores.model_idx_0.npz",
                npz("iptm", npy("1,", 0.75)),
                "pae.model_idx_0.npy",
                npyMatrix())),
        Arguments.of(
            "x_sample_0",
            Map.of(
                "x_summary_confidence_sample_0.json",
                "{'plddt': 70.0, 'iptm': 0.75}",
                "x_full_data_sample_0.json",
                "{'token_pair_pae': PAE}")),
        Arguments.of(
            "x_model",
            Map.of(
                "x_confidences_aggregated.json",
                "{'iptm': 0.75, 'gpde': NaN}",
                "x_confidences.json",
                "{'pde': PAE,\r\n 'pae' : PAE}")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("layouts")
  void everyLayoutGivesTheSameConfidences(String stem, Map<String, Object> files)
      throws IOException {
    for (Map.Entry<String, Object> file : files.entrySet()) {
      write(file.getKey(), file.getValue());
    }
    Confidence found = read(stem);
    assertThat(found.problem()).isEmpty();
    assertThat(found.iptm()).isEqualTo(0.75);
    assertThat(List.of(found.plddt(0), found.plddt(4))).containsExactly(80.0, 60.0);
    for (int i = 0; i < 25; i++) {
      assertThat((double) found.pae(i / 5, i % 5))
          .isCloseTo(error(TOKENS[i / 5], TOKENS[i % 5]), within(1.1e-3));
    }
    assertThat(new ConfidenceFiles().files(stem, ConfidenceFiles.Folder.of(folder.resolve(stem))))
        .hasSameSizeAs(files.keySet());
  }

  @Test
  void bFactorsArePlddtOnlyWhereSomethingSaysSo() throws IOException {
    assertThat(read("x").isEmpty()).isTrue();
    write("x.json", "{'iptm': 0.5}");
    assertThat(read("x").has(Evidence.PLDDT)).isFalse();
    write("x.json", "{'plddt': [0.5, 0.25, 0.5, 1, 1, 0.5, 0.75]}");
    assertThat(List.of(read("x").plddt(1), read("x").plddt(4))).containsExactly(25.0, 75.0);
  }

  @Test
  void chainsThatWereReorderedAreFoundByTheirTokensNames() throws IOException {
    write(
        "x.json",
        "{'pae': PAE, 'token_chain_ids': ['B', 'B', 'D', 'Z'" + ", 'A'".repeat(12) + "]}");
    assertThat((double) read("x").pae(3, 0)).isCloseTo(error(0, 4), within(1e-3));
  }

  @Test
  void aFileThatIsDamagedOrDoesNotFitIsNamedAndNothingIsTrusted() throws IOException {
    write("summary_confidences.json", "{'iptm': 0.75}");
    Map<String, String> faults =
        Map.of(
            "{'pae': " + matrix(15) + "}",
            "15 tokens, but the model has 16",
            "{'pae': [[1, 2], [3]]}",
            "not a square",
            "{'pae': [[1, NaN], [3, 4]]}",
            "other than numbers",
            "{'pae': [[1, 2], [3, 4",
            "cut off",
            "",
            "empty",
            "<html>",
            "not JSON",
            "{'plddt': [1, 2]}",
            "2 tokens",
            "{'ptm': 87}",
            "from 0 to 1");
    for (Map.Entry<String, String> fault : faults.entrySet()) {
      write("confidences.json", fault.getKey());
      Confidence found = read("model");
      assertThat(found.isEmpty()).isTrue();
      assertThat(found.problem().orElseThrow())
          .startsWith("confidences.json ")
          .contains(fault.getValue());
    }
  }

  @Test
  void numbersMayBeWrittenInAnyWayAndLieAcrossBuffers() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    double[][] values = new double[120][120];
    StringJoiner rows = new StringJoiner(",\n", "{'a \\' [': 1, 'pae': [", "]}");
    for (double[] row : values) {
      Arrays.setAll(row, i -> random.nextInt(32_000) / 1000.0);
      rows.add(
          Arrays.stream(row)
              .mapToObj(
                  value ->
                      String.format(
                          Locale.ROOT,
                          List.of("%.3f", "%.12f", "%.5e", "  %s ").get(random.nextInt(4)),
                          value))
              .toList()
              .toString());
    }
    write("x.json", rows);
    Confidence.Pairwise found =
        Objects.requireNonNull(Content.read(folder.resolve("x.json")).pae())
            .byResidue(IntStream.range(0, 120).toArray());
    for (int i = 0; i < 120 * 120; i++) {
      assertThat((double) found.of(i / 120, i % 120))
          .isCloseTo(values[i / 120][i % 120], within(1.1e-3));
    }
  }

  @Test
  void noDamageThrows() throws IOException {
    SplittableRandom random = new SplittableRandom(2);
    Map<String, byte[]> sound =
        Map.of(
            "pae_x.npz",
            npz("pae", npyMatrix()),
            "pae.x.npy",
            npyMatrix(),
            "confidence_x.json",
            ("{\"iptm\": 0.5, \"pair_chains_iptm\": {\"0\": {\"0\": 1}}, \"pae\": "
                    + matrix(SIZE)
                    + "}")
                .getBytes(StandardCharsets.UTF_8));
    int refused = 0;
    for (Map.Entry<String, byte[]> file : new TreeMap<>(sound).entrySet()) {
      for (int trial = 0; trial < 200; trial++) {
        byte[] bytes =
            Arrays.copyOf(
                file.getValue(),
                trial % 4 == 0
                    ? random.nextInt(file.getValue().length) + 1
                    : file.getValue().length);
        bytes[random.nextInt(Math.min(bytes.length, trial % 2 == 0 ? 100 : bytes.length))] =
            (byte) random.nextInt();
        write(file.getKey(), bytes);
        refused +=
            read(file.getKey().endsWith("npy") ? "pred.x" : "x").problem().isPresent() ? 1 : 0;
      }
      Files.delete(folder.resolve(file.getKey()));
    }
    assertThat(refused).isGreaterThan(300);
  }

  @Test
  void theScoresFollowTheirFormulas() {
    // Chain A's first two residues touch chain B's first, which alone has a small error.
    Confidence confidence =
        Confidence.builder()
            .plddt(new float[] {90, 80, 70, 70, 10})
            .pae((fitted, residue) -> fitted == 4 || residue == 4 ? 20 : fitted < 3 ? 1 : 3)
            .build();
    ChainPair pair = ChainPairs.of(Prediction.of(MODEL).withConfidence(confidence)).get(0, 1);
    assertThat(pair.contactCount()).isEqualTo(2);
    Map<Confidence.Measure, Double> found = pair.scores();
    Map.of(
            Confidence.Measure.IPSAE,
            0.5,
            Confidence.Measure.IPSAE_MIN,
            0.1,
            Confidence.Measure.LIS,
            10 / 12.0,
            Confidence.Measure.ILIS,
            10 / 12.0,
            Confidence.Measure.INTERFACE_PAE,
            2.0,
            Confidence.Measure.INTERFACE_PLDDT,
            80.0,
            Confidence.Measure.PDOCKQ,
            0.724 / (1 + Math.exp(-0.052 * (80 * Math.log10(2) - 152.611))) + 0.018,
            Confidence.Measure.PDOCKQ2,
            1.31 / (1 + Math.exp(-0.075 * (80 / 1.01 - 84.733))) + 0.005)
        .forEach(
            (measure, value) ->
                assertThat(found.get(measure)).as(measure.column()).isCloseTo(value, within(1e-5)));
  }
}
