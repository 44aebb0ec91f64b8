package bio.egg.structure.internal.energy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Examples;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.internal.secondary.LocalStructure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EnergyTest {
  private static AtomEnergies pair(AminoAcid a, String x, AminoAcid b, String y, double distance) {
    StructureBuilder builder = Structure.builder();
    builder.chain("A").residue(a, 1).atom(x, 0, 0, 0);
    builder.chain("B").residue(b, 1).atom(y, distance, 0, 0);
    return AtomEnergies.of(builder.build());
  }

  private static double total(Structure structure, Term term) {
    AtomEnergies energies = AtomEnergies.of(structure);
    return IntStream.range(0, structure.residueCount())
        .mapToDouble(r -> energies.get(term, r))
        .sum();
  }

  @Test
  void twoAtomsFollowTheFormulas() {
    AtomEnergies methyls = pair(AminoAcid.ALA, "CB", AminoAcid.ALA, "CB", 4.5);
    double sixth = Math.pow(4 / 4.5, 6);
    assertThat(methyls.get(Term.ATTRACTION, 0))
        .isCloseTo(0.1811 * (sixth * sixth - 2 * sixth) / 2, within(1e-6));
    assertThat(methyls.get(Term.REPULSION, 0)).isZero();
    assertThat(methyls.get(Term.SOLVATION, 1)).isCloseTo(-0.03422, within(1e-4));
    assertThat(pair(AminoAcid.ALA, "CB", AminoAcid.ALA, "CB", 3).get(Term.REPULSION, 0))
        .isCloseTo(0.1811 * Math.pow(Math.pow(4 / 3.0, 6) - 1, 2) / 2, within(1e-5));
    assertThat(pair(AminoAcid.LYS, "NZ", AminoAcid.ASP, "OD1", 4).get(Term.ELECTROSTATICS, 0))
        .isCloseTo(-332 * 0.5 / 10 * (1 / 16.0 - 1 / 144.0) / 2, within(1e-6));
  }

  @Test
  void bondsAndClassesFollowChemistry() {
    AminoAcid trp = AminoAcid.TRP;
    assertThat(Bonds.between(trp, trp.slot("CH2"), trp.slot("CG"))).isEqualTo(4);
    assertThat(Bonds.between(AminoAcid.ILE, 7, AminoAcid.ILE.slot("CG2"))).isEqualTo(3);
    assertThat(IntStream.range(0, trp.atomCount()).mapToObj(s -> AtomClass.of(trp.atomType(s))))
        .filteredOn(AtomClass.RING_JUNCTION::equals)
        .hasSize(3);
    assertThat(AtomClass.of(AminoAcid.GLY.atomType(Structure.CA))).isEqualTo(AtomClass.CH2);
  }

  @Test
  void aRealProteinHasItsBondsAndFewClashes() {
    Structure protease = Examples.protease();
    assertThat(total(protease, Term.HBOND_LONG_RANGE))
        .isLessThan(-40)
        .isLessThan(total(protease, Term.HBOND_SHORT_RANGE));
    assertThat(total(protease, Term.REPULSION)).isLessThan(-total(protease, Term.ATTRACTION) / 3);
    assertThat(total(protease, Term.DISULFIDE)).isZero();
    // Each of the toxin's six disulfides is worth between -1 and -2.
    assertThat(total(Examples.toxin(), Term.DISULFIDE)).isBetween(-12.0, -6.0);
  }

  @Test
  void potentialsOfOneProteinPreferAnotherToItsShakenCopy() {
    Potentials.Fitter fitter = new Potentials.Fitter();
    fitter.add(LocalStructure.of(Examples.toxin()));
    Potentials potentials = Potentials.of(fitter.fit().tables());
    Structure protease = Examples.protease();
    float[] xyz = protease.coordinates();
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < xyz.length; i++) {
      xyz[i] += (float) random.nextDouble(-1, 1);
    }
    for (Potential potential : new Potential[] {Potential.ROTAMER, Potential.OMEGA}) {
      assertThat(sum(potentials, potential, protease))
          .isLessThan(sum(potentials, potential, protease.withCoordinates(xyz)));
    }
    assertThat(sum(potentials, Potential.ACCESSIBILITY, protease)).isNegative();
  }

  private static double sum(Potentials potentials, Potential potential, Structure structure) {
    float[] energies = potentials.energies(potential, LocalStructure.of(structure));
    return IntStream.range(0, energies.length).mapToDouble(r -> energies[r]).sum();
  }

  @Test
  void rosettasTableIsReadByItsHeadings(@TempDir Path folder) throws IOException {
    StructureBuilder builder = Structure.builder().chain("A");
    builder.residue(AminoAcid.MET, 7).atom("CA", 0, 0, 0);
    builder.residue(AminoAcid.HIS, 8).atom("CA", 4, 0, 0);
    Structure model = builder.build();
    String rest = " 0".repeat(18);
    String text =
        "ATOM\n#BEGIN_POSE_ENERGIES_TABLE m.pdb\nlabel extra %s\nweights 1 1%s NA\npose 9 9%<s 9\n"
                .formatted(String.join(" ", RosettaTable.TERMS), rest)
            + "MET:NtermProteinFull_1 5 -1.5%s 2\npdb_ZN_2 0 0%<s 0\nHIS_D_3 5 -3%<s 4\n#END\n"
                .formatted(rest);
    Path file = Files.writeString(folder.resolve("m.pdb"), text);
    RosettaTable table = RosettaTable.read(file, model);
    assertThat(new float[] {table.get(0, 0), table.get(19, 1)}).containsExactly(-1.5f, 4);
    Files.writeString(file, text.replace("HIS_D", "ALA"));
    assertThatThrownBy(() -> RosettaTable.read(file, model))
        .hasMessageContaining("line 8: the table has ALA_3 where the model has HIS");
  }
}
