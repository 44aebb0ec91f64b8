package bio.egg.structure;

import static bio.egg.structure.Texts.SMALL;
import static bio.egg.structure.Texts.assertRefused;
import static bio.egg.structure.Texts.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rcsb.cif.CifIO;
import org.rcsb.cif.binary.codec.MessagePackCodec;
import org.rcsb.cif.schema.StandardSchemata;

class MmcifReaderTest {
  private String cif;

  @BeforeEach
  void writeCleanFile() throws IOException {
    cif = Texts.write(SMALL, StructureFormat.MMCIF);
  }

  @Test
  void readsColumnsByNameAndDoesWithoutTheOptionalOnes() throws IOException {
    Structure read =
        read(
            """
            # written by a predictor
            data_x
            _struct.title
            ;loop_
            _atom_site.id is only text here
            ;
            loop_
            _other.name
            'it's "_atom_site.x"'
            loop_
            _atom_site.Cartn_z
            _atom_site.label_asym_id
            _atom_site.cartn_y _atom_site.Cartn_x
            _atom_site.label_comp_id
            _atom_site.label_seq_id
            _atom_site.label_atom_id
            3 A0 2 1 MSE 7 CA
            6.5e0 A0 +5 -4. MSE # a row may span lines
            7 "SE"
            0 A0 0 0 MSE 7 OXT
            0 L 0 0 LIG . "C1'"
            _next.item 1
            """);
    assertThat(read)
        .isEqualTo(
            Structure.builder()
                .chain("A0")
                .residue(AminoAcid.MET, 7)
                .atom("OXT", 0, 0, 0)
                .atom("SD", -4, 5, 6.5)
                .atom("CA", 1, 2, 3)
                .build());
    assertThat(read.leftOut().ligands()).isOne();
  }

  @Test
  void readsEveryModel(@TempDir Path folder) throws IOException {
    String second = cif.substring(cif.indexOf("ATOM")).replace(" 1\n", " 2\n");
    Path file = Files.writeString(folder.resolve("pool.cif"), cif + second + cif);
    assertThat(Structures.readAll(file)).containsExactly(SMALL, SMALL, SMALL);
  }

  @Test
  void readsBinaryCif() throws IOException {
    byte[] binary =
        CifIO.writeBinary(
            CifIO.readFromInputStream(new ByteArrayInputStream(cif.getBytes(UTF_8)))
                .as(StandardSchemata.MMCIF));
    assertThat(read(binary)).isEqualTo(SMALL);
    assertThatExceptionOfType(StructureException.class)
        .isThrownBy(() -> read(Arrays.copyOf(binary, binary.length / 2)))
        .matches(e -> e.status() == Status.CUT_OFF);
  }

  @Test
  void namesTheLineAndTheCause() {
    String line = "line " + cif.substring(0, cif.indexOf("12.941")).lines().count();
    assertRefused(cif.replace("12.941", "NaN"), "bad_coordinate", line + ": Cartn_x is 'NaN'");
    assertRefused(cif.replace("12.941", "?"), "bad_coordinate", line + ": Cartn_x is missing");
    assertRefused(cif.substring(0, cif.indexOf("12.941") + 3), "cut_off", line);
    assertRefused(cif.substring(0, cif.indexOf("ATOM")), "cut_off", "atom table");
    assertRefused("data_x\n_cell.length_a 10\n", "not_a_structure", "no atoms");
  }

  @Test
  void refusesAFileThatShowsItWasCut() {
    String firstChain = cif.replaceAll("(?s)ATOM \\d+ N N . PRO B.*", "");
    assertRefused(firstChain, "cut_off", "before the chains that the file lists");
    assertRefused(firstChain + "\0".repeat(99), "cut_off", "NUL");
  }

  @Test
  void passesOverBrokenRowsOfWater() throws IOException {
    String water = "HETATM 1 O O . HOH W 3 . ? 1 W 1.0 2.0 3.0 1 0.00 1\n";
    for (String broken :
        List.of(
            water.replace("2.0", "?"), water.replace("2.0 ", ""), water.replace("2.0", "2 0"))) {
      assertThat(read(cif.replaceFirst("ATOM", broken + "ATOM"))).isEqualTo(SMALL);
      assertThat(read(cif.replaceFirst("#\n$", broken + "#\n"))).isEqualTo(SMALL);
    }
  }

  @Test
  void readsWhatOldModelServersWrote() throws IOException {
    byte[] binary =
        CifIO.writeBinary(
            CifIO.readFromInputStream(new ByteArrayInputStream(cif.getBytes(UTF_8)))
                .as(StandardSchemata.MMCIF));
    Map<String, Object> file =
        new TreeMap<>(
            Comparator.comparing(String::length).thenComparing(Comparator.naturalOrder()));
    file.putAll(MessagePackCodec.decode(new ByteArrayInputStream(binary)));
    file.put("encoder", "ModelServer 0.9.9");
    repeatLastEncoding(file);
    assertThat(read(MessagePackCodec.encode(file))).isEqualTo(SMALL);
  }

  @SuppressWarnings("unchecked")
  private static void repeatLastEncoding(@Nullable Object node) {
    if (node instanceof Object[] items) {
      Arrays.stream(items).forEach(MmcifReaderTest::repeatLastEncoding);
    } else if (node instanceof Map<?, ?> map) {
      if (map.get("encoding") instanceof Object[] steps && steps.length > 1) {
        Object[] longer = Arrays.copyOf(steps, steps.length + 1);
        longer[steps.length] = steps[steps.length - 1];
        ((Map<Object, Object>) map).put("encoding", longer);
      }
      map.values().forEach(MmcifReaderTest::repeatLastEncoding);
    }
  }
}
