package bio.egg.structure;

import static bio.egg.structure.Texts.SMALL;
import static bio.egg.structure.Texts.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class StructuresTest {
  @ParameterizedTest
  @ValueSource(strings = {"x.pdb", "x.cif", "x.PDB.GZ", "x.cif.gz"})
  void readsWhatItWrote(String name) throws IOException {
    Structure toxin = Examples.toxin();
    assertThat(read(bytes(toxin, name))).isEqualTo(toxin);
  }

  @Test
  void keepsManyChainsWithOddNamesInMmcif() throws IOException {
    StructureBuilder builder = Structure.builder();
    for (int i = 0; i < 100; i++) {
      String name = List.of("heavy chain ", "_", "#", "it' ", "data_").get(i % 5) + i;
      builder.chain(name).copyResidues(SMALL, 0, 2);
    }
    Structure many = builder.build();
    assertThat(read(bytes(many, "x.cif"))).isEqualTo(many);
    assertThatIOException().isThrownBy(() -> bytes(many, "x.pdb")).withMessageContaining("mmCIF");
  }

  @Test
  void writesResidueValuesAsBFactors() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StructureFormat.PDB.write(SMALL, residue -> 87.256 + residue, out);
    assertThat(out.toString(UTF_8))
        .startsWith(
            "ATOM      1  N   PRO A   1      13.120  39.003   5.159  1.00 87.26           N  \n");
  }

  @Test
  void refusesCutGzipMissingFilesAndTooManyChains() throws IOException {
    byte[] whole = bytes(SMALL, "x.pdb.gz");
    assertThatExceptionOfType(StructureException.class)
        .isThrownBy(() -> read(Arrays.copyOf(whole, whole.length - 5)))
        .matches(e -> e.status() == Status.CUT_OFF);
    assertThatExceptionOfType(StructureException.class)
        .isThrownBy(() -> Structures.read(Path.of("absent.pdb")))
        .withMessage("absent.pdb: no such file");
    StructureBuilder builder = Structure.builder();
    for (int i = 0; i <= Structures.MAX_CHAINS; i++) {
      builder.chain("c" + i).residue(AminoAcid.GLY, 1).atom("CA", i, 0, 0);
    }
    Texts.assertRefused(Texts.write(builder.build(), StructureFormat.MMCIF), "too_large", "chains");
  }

  /** One changed byte may spoil the atom that it belongs to, or the file; never other atoms. */
  @ParameterizedTest
  @EnumSource(StructureFormat.class)
  void aDamagedFileIsRefusedOrKeepsItsOtherAtoms(StructureFormat format) throws IOException {
    String text = Texts.write(SMALL, format);
    Set<List<Float>> original = places(SMALL);
    Random random = new Random(7);
    int refused = 0;
    for (int trial = 0; trial < 4000; trial++) {
      StringBuilder damaged = new StringBuilder(text);
      int at = random.nextInt(text.length());
      char letter = " \n\r\t.-019AZaz'\"#_;?\0\u00e9".charAt(random.nextInt(21));
      switch (trial % 4) {
        case 0 -> damaged.setCharAt(at, letter);
        case 1 -> damaged.insert(at, letter);
        case 2 -> damaged.deleteCharAt(at);
        default -> damaged.setLength(at);
      }
      try {
        Set<List<Float>> found = new HashSet<>();
        byte[] bytes = damaged.toString().getBytes(UTF_8);
        Structures.readEach(
            new ByteArrayInputStream(bytes), "model", model -> found.addAll(places(model)));
        if (trial % 4 != 3) {
          assertThat(found.size()).as(damaged::toString).isGreaterThan(original.size() - 3);
        }
        found.removeAll(original);
        assertThat(found).as(damaged::toString).hasSizeLessThan(trial % 4 == 3 ? 1 : 2);
      } catch (StructureException expected) {
        assertThat(expected).hasMessageStartingWith("model");
        refused++;
      }
    }
    assertThat(refused).isBetween(1000, 3500);
  }

  @Test
  void atomTypesAreDenseAndNameTheirAtoms() {
    int next = 0;
    for (AminoAcid acid : Arrays.copyOf(AminoAcid.values(), 20)) {
      for (int slot = 0; slot < acid.atomCount(); slot++) {
        assertThat(acid.atomType(slot)).isEqualTo(next);
        assertThat(AminoAcid.atomNameOfType(next++)).isEqualTo(acid.atomName(slot));
      }
      assertThat(acid.atomType(acid.slot("OXT"))).isEqualTo(acid.atomType(Structure.O));
    }
    assertThat(next).isEqualTo(AminoAcid.ATOM_TYPES);
    assertThat(AminoAcid.UNKNOWN.atomType(Structure.CB)).isEqualTo(4);
  }

  @Test
  void findsAtomsInIncompleteResidues() {
    Structure glycine =
        Structure.builder()
            .chain("A")
            .residue(AminoAcid.GLY, 1)
            .atom("OXT", 1, 0, 0)
            .atom("CA", 0, 0, 0)
            .build();
    assertThat(List.of(glycine.n(0), glycine.ca(0), glycine.o(0), glycine.cb(0)))
        .containsExactly(-1, 0, -1, -1);
    assertThat(glycine.representative(0)).isZero();
    assertThat(glycine.atom(0, "OXT")).isOne();
  }

  @Test
  void selectsChainsAndChecksNewCoordinates() {
    Structure swapped = SMALL.selectChains(List.of("B", "A"));
    assertThat(swapped.x(0)).isEqualTo(SMALL.x(SMALL.chainAtomStart(1)));
    assertThat(swapped.selectChains(1, 0)).isEqualTo(SMALL);
    float[] xyz = SMALL.coordinates();
    xyz[5] = Float.NaN;
    assertThatIllegalArgumentException().isThrownBy(() -> SMALL.withCoordinates(xyz));
  }

  private static byte[] bytes(Structure structure, String name) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Structures.write(structure, name, out);
    return out.toByteArray();
  }

  private static Set<List<Float>> places(Structure structure) {
    Set<List<Float>> places = new HashSet<>();
    for (int atom = 0; atom < structure.atomCount(); atom++) {
      places.add(List.of(structure.x(atom), structure.y(atom), structure.z(atom)));
    }
    return places;
  }
}
