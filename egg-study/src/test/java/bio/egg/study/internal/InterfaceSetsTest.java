package bio.egg.study.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.piscore.features.Feature;
import bio.egg.piscore.internal.measure.Conservation;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InterfaceSetsTest {
  @TempDir Path folder;

  private Path table(String text, String entry, String... copies) throws IOException {
    for (String copy : copies) {
      Files.copy(
          Path.of(System.getProperty("egg.root"), "examples", entry + ".pdb.gz"),
          folder.resolve(copy));
    }
    return Files.writeString(folder.resolve("table.csv"), text);
  }

  private static List<LabelledInterface> measure(InterfaceSets sets) throws IOException {
    return sets.measure(Conservation.NONE, 2, () -> {}).interfaces();
  }

  @Test
  void aRingsFiveInterfacesAreTakenOnceAndSurviveTheirTable() throws IOException {
    List<LabelledInterface> found =
        measure(
            InterfaceSets.natives(
                table("file,target,kind\nt,1tii,native\nx,x,crystal\n", "1tii", "t")));
    assertThat(found)
        .filteredOn(each -> each.large() && each.sides().toString().matches("[D-H]:[D-H]"))
        .hasSize(1);
    InterfaceTable.write(folder.resolve("out.tsv"), found);
    List<LabelledInterface> read = InterfaceTable.read(folder.resolve("out.tsv"));
    Function<LabelledInterface, List<Object>> labels =
        each ->
            List.of(
                each.origin(),
                each.sides(),
                each.large(),
                each.contacts(),
                each.features().values().keySet());
    assertThat(read.stream().map(labels)).isEqualTo(found.stream().map(labels).toList());
    assertThat(read.get(0).features().get(Feature.AREA))
        .isCloseTo(found.get(0).features().get(Feature.AREA), within(1e-4));
  }

  @Test
  void decoysAreSortedByThePapersThresholdsAndCappedByTarget() throws IOException {
    Path table =
        table(
            "file,target,fnal,irmsd\na,T,0.7,3\nb,T,0.9,1\nc,T,0.29,4.1\nd,U,0.3,9\ne,U,0.8,3.1\n",
            "1hpv",
            "a",
            "b",
            "c",
            "d");
    assertThat(measure(InterfaceSets.decoys(table, 1, 1)))
        .extracting(LabelledInterface::kind)
        .containsExactly(LabelledInterface.Kind.PD2, LabelledInterface.Kind.ND);
    assertThat(InterfaceSets.decoys(table, 5, 1).size()).isEqualTo(4);
  }

  @Test
  void eachInterfaceOfALargerDecoyGetsItsOwnLabel() throws IOException {
    Structure ring =
        Structures.read(Path.of(System.getProperty("egg.root"), "examples", "1tii.pdb.gz"));
    save("native.cif", ring.selectChains(List.of("D", "E", "F")));
    // F lies against the other side of D, 8 A off from where H binds.
    Structure moved = ring.selectChains(List.of("D", "E", "H"));
    float[] xyz = moved.coordinates();
    for (int atom = moved.chainAtomStart(2); atom < moved.atomCount(); atom++) {
      xyz[3 * atom] += 8;
    }
    moved = moved.withCoordinates(xyz);
    save(
        "decoy.cif",
        Structure.builder()
            .chain("D")
            .copyResidues(moved, 0, moved.residueEnd(0))
            .chain("E")
            .copyResidues(moved, moved.residueStart(1), moved.residueEnd(1))
            .chain("F")
            .copyResidues(moved, moved.residueStart(2), moved.residueEnd(2))
            .build());
    Path table =
        table(
            "file,target,reference,fnal,irmsd\ndecoy.cif,T,native.cif,0.5,20\nnative.cif,T,native.cif,1,0\n",
            "");
    assertThat(measure(InterfaceSets.decoys(table, 1, 1)))
        .extracting(each -> each.kind() + " " + each.sides())
        .contains("ND D:F", "PD2 D:E")
        .doesNotContain("ND D:E", "PD2 E:F");
  }

  private void save(String name, Structure structure) throws IOException {
    try (OutputStream out = Files.newOutputStream(folder.resolve(name))) {
      Structures.write(structure, name, out);
    }
  }
}
