package bio.egg.structure.decoy;

import static org.assertj.core.api.Assertions.assertThat;

import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import bio.egg.structure.compare.Reference;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class CrudeDecoysTest {
  @Test
  void eachKindHasTheScoreThatItsNameSuggests() throws IOException {
    Structure protease =
        Structures.read(Path.of(System.getProperty("egg.root"), "examples/1hpv.pdb.gz"));
    Reference reference = Reference.of(protease);
    CrudeDecoys decoys = CrudeDecoys.of(protease, 1);
    assertThat(decoys.next()).isEqualTo(CrudeDecoys.of(protease, 1).next());
    Map<String, Double> best = new TreeMap<>();
    for (int i = 0; i < 60; i++) {
      Decoy decoy = decoys.next();
      best.merge(decoy.method(), reference.compare(decoy.structure()).qsBest(), Math::max);
    }
    assertThat(best)
        .containsOnlyKeys(
            "pulled", "pushed", "overlaid", "placed", "scrambled", "melted", "shaken");
    assertThat(best.get("shaken")).isGreaterThan(0.9);
    assertThat(List.of(best.get("overlaid"), best.get("placed"), best.get("scrambled")))
        .allMatch(qs -> qs < 0.2);
  }
}
