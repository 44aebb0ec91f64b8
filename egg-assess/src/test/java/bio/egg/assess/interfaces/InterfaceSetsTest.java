package bio.egg.assess.interfaces;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.piscore.features.Conservation;
import bio.egg.piscore.features.Feature;
import java.io.IOException;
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
            "c");
    assertThat(measure(InterfaceSets.decoys(table, 1, 1)))
        .extracting(LabelledInterface::kind)
        .containsExactly(LabelledInterface.Kind.PD2, LabelledInterface.Kind.ND);
    assertThat(InterfaceSets.decoys(table, 5, 1).size()).isEqualTo(3);
  }
}
