package bio.egg.structure.decoy;

import static org.junit.jupiter.api.Assertions.assertTrue;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import org.junit.jupiter.api.Test;

class PairPotentialTest {
  private static double withCarbonylOxygen(AminoAcid owner) {
    int[] kinds =
        PairPotential.kinds(
            Structure.builder()
                .chain("A")
                .residue(owner, 1)
                .atom("N", 0, 0, 0)
                .atom("O", 2.9, 0, 0)
                .build());
    return PairPotential.energy(kinds[0], kinds[1], 2.9f * 2.9f);
  }

  @Test
  void prolinesNitrogenGivesNoHydrogenBond() {
    assertTrue(withCarbonylOxygen(AminoAcid.ALA) < -0.5);
    assertTrue(withCarbonylOxygen(AminoAcid.PRO) > 0);
  }
}
