package bio.egg.report.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.assess.Fixtures;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChainFitTest {
  /** Chain A is the longest, with a tail that has moved; chain C is docked elsewhere. */
  @Test
  void neitherAMovedPartnerNorALooseTailPullsTheFit() throws IOException {
    Structure entry = Structures.read(Fixtures.example("1tii.pdb.gz"));
    Structure best = entry.selectChains(List.of("A", "C"));
    float[] xyz = best.coordinates();
    int firstMoved = best.atomStart(best.residueEnd(0) - 30);
    RigidMotion.translation(25, 0, 0).move(xyz, firstMoved, best.atomCount());
    Structure model =
        RigidMotion.ofQuaternion(4, 3, 2, 1)
            .then(RigidMotion.translation(9, 8, 7))
            .apply(best.withCoordinates(xyz));

    ObjectNode written = JsonNodeFactory.instance.objectNode();
    ChainFit.of(model, best).orElseThrow().write(written);

    assertThat(written.get("chain").asText()).isEqualTo("A");
    for (int atom = 0; atom < firstMoved; atom += 100) {
      for (int axis = 0; axis < 3; axis++) {
        JsonNode row = written.get("rows").get(axis);
        double fitted =
            row.get(0).asDouble() * model.x(atom)
                + row.get(1).asDouble() * model.y(atom)
                + row.get(2).asDouble() * model.z(atom)
                + row.get(3).asDouble();
        assertThat(fitted).isCloseTo(xyz[3 * atom + axis], within(1e-3));
      }
    }
  }
}
