package bio.egg.structure;

import static bio.egg.structure.Texts.SMALL;
import static bio.egg.structure.Texts.assertRefused;
import static bio.egg.structure.Texts.atoms;
import static bio.egg.structure.Texts.outcomes;
import static bio.egg.structure.Texts.put;
import static bio.egg.structure.Texts.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class ModelJoinerTest {
  private static final Structure DIMER = Examples.protease();

  private static String models(String... atoms) {
    return IntStream.range(0, atoms.length)
        .mapToObj(i -> "MODEL " + (i + 1) + "\n" + atoms[i] + "ENDMDL\n")
        .collect(Collectors.joining("", "", "END\n"));
  }

  private static String dimer(double shift) throws IOException {
    Structure moved = RigidMotion.translation(shift, 0, 0).apply(DIMER);
    return atoms(moved, 0, 99, 'A', 1) + atoms(moved, 99, 198, 'B', 1);
  }

  private static String block(Structure structure) throws IOException {
    return Texts.write(structure, StructureFormat.MMCIF);
  }

  @Test
  void copiesThatTouchAreOneAssembly() throws IOException {
    Structure ring = Examples.toxin();
    // The second copy does not touch the first.
    String[] copies = new String[5];
    for (int i = 0; i < 5; i++) {
      copies[i] = atoms(ring, 98 * (2 * i % 5), 98 * (2 * i % 5 + 1), 'D', 1);
    }
    assertThat(outcomes(models(copies))).containsExactly("D D-2 D-3 D-4 D-5");
    assertThat(read(models(copies)).notes()).singleElement().asString().contains("5 models");
    assertRefused(models(copies).substring(0, 3 * copies[0].length()), "cut_off", "line");
  }

  @Test
  void modelsThatOverlapOrLieApartAreAnEnsemble() throws IOException {
    for (double shift : new double[] {0, 1, 20, 200}) {
      assertThat(outcomes(models(dimer(0), dimer(shift), dimer(2 * shift))))
          .containsExactly("A B", "A B", "A B");
    }
  }

  @Test
  void dataBlocksAreObjectsUnlessTheyOverlap() throws IOException {
    String ligand =
        block(DIMER)
            .replaceAll("(?m)^ATOM.*\n", "")
            .replace("#\nloop_\n_struct_asym", "#\nloop_\n_x");
    String first = block(DIMER.selectChains(0));
    Structure joined = read(ligand + first + block(DIMER.selectChains(1).proteinOnly()));
    assertThat(joined).isEqualTo(DIMER);
    assertThat(joined.others()).hasSize(1);
    assertThat(
            outcomes(first + block(RigidMotion.translation(99, 0, 0).apply(DIMER.selectChains(1)))))
        .containsExactly("A B");
    assertThat(outcomes(block(DIMER) + block(DIMER))).containsExactly("A B", "A B");
  }

  @Test
  void aBadOrEmptyModelCostsOnlyItsOwnPlace() throws IOException {
    String good = dimer(0);
    String water = put(good.substring(0, 81), 12, " O   HOH");
    assertThat(outcomes(models(good.replace("12.941", "   nan"), good, "", water, good)))
        .containsExactly("bad_coordinate", "A B", "empty", "no_protein", "A B");
    assertThat(outcomes(models("", good))).containsExactly("empty", "A B");
    String cif = block(SMALL);
    String rows = cif.substring(cif.indexOf("ATOM"), cif.lastIndexOf('#'));
    String lacksAValue = rows.replace(" 1\n", " 2\n").replace(" 13.120", "");
    assertThat(outcomes(cif + lacksAValue + rows.replace(" 1\n", " 3\n")))
        .containsExactly("A B", "malformed", "A B");
  }

  @Test
  void theModelsBeforeACutAreKept() throws IOException {
    String whole = models(dimer(0), dimer(1), dimer(2));
    assertThat(outcomes(whole.substring(0, whole.length() - 5000)))
        .containsExactly("A B", "A B", "cut_off");
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(whole.getBytes(UTF_8));
    }
    assertThat(outcomes(Arrays.copyOf(packed.toByteArray(), packed.size() * 3 / 4)))
        .containsExactly("A B", "A B", "cut_off");
  }
}
