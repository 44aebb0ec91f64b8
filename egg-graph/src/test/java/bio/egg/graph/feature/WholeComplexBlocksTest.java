package bio.egg.graph.feature;

import static org.assertj.core.api.Assertions.assertThat;

import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WholeComplexBlocksTest {
  private static Structure example(String name) throws IOException {
    return Structures.read(Path.of(System.getProperty("egg.root"), "examples", name));
  }

  private static Features features(String block) {
    return Features.of(new Features.Schema(EdgeRule.INTERFACE, List.of(block)));
  }

  private static float first(Features features, Structure structure, String column) {
    return features.graph(structure).node(0, features.nodeColumns().indexOf(column));
  }

  private static Structure apart(Structure dimer, float angstroms) {
    float[] xyz = dimer.coordinates();
    for (int atom = dimer.chainAtomStart(1); atom < dimer.atomCount(); atom++) {
      xyz[3 * atom] += angstroms;
    }
    return dimer.withCoordinates(xyz);
  }

  @Test
  void chainsAreOnePieceIfTheyTouchOrAStrandRunsBetweenThem(@TempDir Path folder)
      throws IOException {
    Structure dimer = example("1hpv.pdb.gz").selectChains(0, 1);
    Features layout = features("layout");
    assertThat(first(layout, dimer, "layout.firm_piece")).isEqualTo(1);
    Structure apart = apart(dimer, 120);
    assertThat(first(layout, apart, "layout.loose_piece")).isEqualTo(0.5f);

    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Structures.write(
        Structure.builder()
            .chain("A")
            .copyResidues(apart, 0, 99)
            .chain("B")
            .copyResidues(apart, 99, 198)
            .build(),
        "apart.pdb",
        out);
    StringBuilder text =
        new StringBuilder(out.toString(StandardCharsets.UTF_8).replaceAll("(?m)^END.*\\n", ""));
    for (int i = 0; i <= 20; i++) {
      for (String atom : List.of("P  ", "C1'")) {
        text.append(
            String.format(
                Locale.ROOT,
                "ATOM  %5d  %s  DA D%4d    %8.3f%8.3f%8.3f  1.00  0.00           %s\n",
                5000 + i,
                atom,
                i + 1,
                dimer.x(0) + 6.0 * i,
                dimer.y(0) + (atom.startsWith("P") ? 3 : 6),
                dimer.z(0),
                atom.charAt(0)));
      }
    }
    assertThat(
            first(
                layout,
                Structures.read(Files.writeString(folder.resolve("bridged.pdb"), text)),
                "layout.firm_piece"))
        .isGreaterThan(0.9f);
  }

  @Test
  void theEnvironmentIsLearnedFromNativesAndReadsNoSideChain() throws IOException {
    Structure dimer = example("1hpv.pdb.gz");
    Features environment = features("environment").fit(List.of(dimer, dimer));
    assertThat(first(environment, dimer, "environment.complex_fit")).isGreaterThan(0.2f);
    assertThat(first(environment, apart(dimer, 120), "environment.total_gain")).isZero();
    float[] xyz = dimer.coordinates();
    for (int atom = 0; atom < dimer.atomCount(); atom++) {
      xyz[3 * atom] += dimer.slot(atom) > Structure.C ? 1 : 0;
    }
    assertThat(environment.graph(dimer.withCoordinates(xyz)).toArrays().get("nodes"))
        .isEqualTo(environment.graph(dimer).toArrays().get("nodes"));
  }
}
