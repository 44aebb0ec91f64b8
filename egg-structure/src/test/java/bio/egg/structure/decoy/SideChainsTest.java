package bio.egg.structure.decoy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Examples;
import bio.egg.structure.ResidueKind;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Vec;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SideChainsTest {

  private static Structure backbone(Structure model) {
    return Residues.edited(model, (r, atoms) -> Residues.clear(atoms, Structure.O, atoms.length));
  }

  private static double distance(Vec a, Vec b) {
    return a.minus(b).length();
  }

  @Test
  void rebuildsARealProteinFromItsBackbone() {
    Structure real = Examples.protease();
    Structure built = SideChains.complete(backbone(real));
    int turning = 0;
    int right = 0;
    double oxygens = 0;
    for (int r = 0; r < real.residueCount(); r++) {
      Vec[] truth = Residues.atoms(real, r);
      Vec[] ours = Residues.atoms(built, r);
      assertTrue(Residues.isWhole(built, r));
      assertEquals(0, distance(truth[Structure.CA], ours[Structure.CA]));
      oxygens += distance(truth[Structure.O], ours[Structure.O]) / real.residueCount();
      if (SideChain.canTurn(real, r)) {
        turning++;
        right += distance(truth[Structure.CB + 1], ours[Structure.CB + 1]) < 1 ? 1 : 0;
      }
    }
    assertTrue(oxygens < 0.15, "oxygens are off by " + oxygens);
    assertTrue(right > 0.65 * turning, right + " of " + turning + " first torsions are right");
    assertSame(built, SideChains.complete(built));
  }

  @Test
  void standardGeometryIsThatOfRealSideChains() {
    Structure real = Examples.toxin();
    Map<AminoAcid, DoubleSummaryStatistics> errors = new EnumMap<>(AminoAcid.class);
    for (int r = 0; r < real.residueCount(); r++) {
      if (Residues.isWhole(real, r)) {
        AminoAcid acid = real.aminoAcid(r);
        Vec[] truth = Residues.atoms(real, r);
        Vec[] ideal = truth.clone();
        IdealGeometry.idealiseSideChain(acid, ideal);
        errors
            .computeIfAbsent(acid, unused -> new DoubleSummaryStatistics())
            .accept(
                IntStream.range(0, acid.atomCount())
                    .mapToDouble(slot -> distance(truth[slot], ideal[slot]))
                    .max()
                    .orElseThrow());
      }
    }
    assertEquals(20, errors.size());
    errors.forEach((acid, error) -> assertTrue(error.getAverage() < 0.5, acid + " " + error));
  }

  @Test
  void packsTheSameWhereverTheBackboneLies() {
    Structure bare = backbone(Examples.protease());
    RigidMotion motion = RigidMotion.rotation(new double[] {1, 2, 3}, 2, new double[] {30, 0, -9});
    float[] here = SideChains.complete(bare).coordinates();
    assertEquals(0, motion.rmsd(here, SideChains.complete(motion.apply(bare)).coordinates()), 0.01);
  }

  @Test
  void keepsConfidencesAndLigands() {
    Structure bare =
        Structure.builder()
            .declaresPlddt(true)
            .chain("A")
            .residue(AminoAcid.SER, 1)
            .bFactor(71)
            .atom("N", 1.46, 0, 0)
            .atom("CA", 0, 0, 0)
            .atom("C", -0.55, 1.42, 0)
            .chain("B")
            .residue("ZN", ResidueKind.LIGAND, 1)
            .atom("ZN", 9, 0, 0)
            .build();
    Structure built = SideChains.complete(bare);
    assertEquals(71, built.bFactor(built.atom(0, "OG")));
    assertTrue(built.declaresPlddt());
    assertEquals(bare.others(), built.others());
  }

  @Test
  void leavesATraceOfAlphaCarbonsAlone() {
    Structure trace =
        Structure.builder().chain("A").residue(AminoAcid.LEU, 1).atom("CA", 0, 0, 0).build();
    assertSame(trace, SideChains.complete(trace));
  }
}
