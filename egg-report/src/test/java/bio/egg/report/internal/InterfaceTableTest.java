package bio.egg.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import bio.egg.assess.Fixtures;
import bio.egg.assess.InterfaceEstimate;
import bio.egg.piscore.PiScorer;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InterfaceTableTest {
  private static final List<String> CHAINS = List.of("D", "E", "F");

  private static ArrayNode table(Structure structure, List<InterfaceEstimate> estimates) {
    ArrayNode table = JsonNodeFactory.instance.arrayNode();
    new InterfaceTable(structure, CHAINS, PiScorer.load(), null).write(estimates, table);
    return table;
  }

  private static InterfaceEstimate estimate(
      String first, String second, int contacts, double accuracy) {
    return new InterfaceEstimate(first, second, contacts, accuracy, Map.of());
  }

  @Test
  void ofManyInterfacesTheWorstKeepTheirPiScoresAndAnEmptyOneHasNone() throws IOException {
    Structure three = Structures.read(Fixtures.example("1tii.pdb.gz")).selectChains(CHAINS);
    ArrayNode few =
        table(
            three,
            List.of(
                estimate("D", "E", 80, 0.1),
                estimate("E", "F", 80, 0.9),
                estimate("D", "F", 0, 0)));
    assertThat(few).extracting(pair -> pair.has("pi_score")).containsExactly(true, true, false);

    List<InterfaceEstimate> many =
        new ArrayList<>(Collections.nCopies(100, estimate("D", "E", 80, 0.1)));
    many.add(estimate("E", "F", 80, 0.9));
    ArrayNode table = table(three, many);
    assertThat(table.get(0).get("features")).isNotEmpty().isEqualTo(few.get(0).get("features"));
    assertThat(table.get(100).has("pi_score")).isFalse();
  }
}
