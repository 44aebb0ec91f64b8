package bio.egg.piscore.internal.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import bio.egg.piscore.features.Feature;
import bio.egg.piscore.features.FeatureValues;
import bio.egg.piscore.features.Thresholds;
import bio.egg.structure.Sides;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Compares every feature with the values of CCP4's sc and PISA, and of the original PI-score. */
class ReferenceValuesTest {
  private static final Map<String, Feature> FEATURES =
      Map.ofEntries(
          Map.entry("Num_intf_residues", Feature.INTERFACE_RESIDUES),
          Map.entry("Polar", Feature.POLAR),
          Map.entry("Hydrophobhic", Feature.HYDROPHOBIC),
          Map.entry("Charged", Feature.CHARGED),
          Map.entry("contact_pairs", Feature.CONTACT_PAIRS),
          Map.entry("sc", Feature.SC),
          Map.entry("hb", Feature.HYDROGEN_BONDS),
          Map.entry("sb", Feature.SALT_BRIDGES),
          Map.entry("int_solv_en", Feature.SOLVATION_ENERGY),
          Map.entry("int_solv_en_rounded", Feature.SOLVATION_ENERGY),
          Map.entry("int_area", Feature.AREA),
          Map.entry("buried_area", Feature.AREA),
          Map.entry("pvalue", Feature.P_VALUE));

  @Test
  void everyValueIsWithinItsTolerance() throws IOException {
    Path folder = Path.of(System.getProperty("egg.shared"), "interfaces");
    assumeTrue(Files.isDirectory(folder));
    Map<String, FeatureValues> measured = new HashMap<>();
    SoftAssertions softly = new SoftAssertions();
    for (String line : Files.readAllLines(folder.resolve("values.tsv"))) {
      String[] cells = line.split("\t", -1);
      String quantity = cells[2];
      if (quantity.equals("quantity") || quantity.equals("pi_score")) {
        continue;
      }
      String name = cells[0] + " " + cells[1];
      if (!measured.containsKey(name)) {
        Structure structure = Structures.read(folder.resolve("structures").resolve(cells[0]));
        measured.put(
            name,
            new Interfaces(Thresholds.ANY_CONTACT)
                .between(structure, Sides.parse(cells[1]))
                .orElseThrow()
                .features());
      }
      double found =
          measured.get(name).get(FEATURES.get(quantity)) * (quantity.equals("buried_area") ? 2 : 1);
      double expected = Double.parseDouble(cells[3]);
      if (quantity.equals("sc") && name.startsWith("ap_")) {
        // These chains pass through each other, where Sc has no settled meaning.
        softly.assertThat(found).as(name + " sc").isLessThan(0.2);
      } else {
        softly
            .assertThat(found)
            .as(name + " " + quantity)
            .isCloseTo(expected, within(tolerance(name, quantity, expected)));
      }
    }
    softly.assertAll();
    assertThat(measured).hasSizeGreaterThan(30);
  }

  private static double tolerance(String name, String quantity, double expected) {
    // PISA saw this entry with its RNA, ligands and crystal neighbours.
    boolean crowded = name.startsWith("3hax");
    return switch (quantity) {
      case "int_area" -> crowded ? 15 : 0.5;
      case "int_solv_en" -> crowded ? 0.4 : 0.02;
      case "buried_area" -> 0.02 * expected;
      case "int_solv_en_rounded" -> 1;
      case "pvalue", "sc" -> 0.02;
      case "Polar", "Hydrophobhic", "Charged" -> 0.000501; // Printed to three decimals.
      default -> 0;
    };
  }
}
