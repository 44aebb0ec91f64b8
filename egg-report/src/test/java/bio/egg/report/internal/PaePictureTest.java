package bio.egg.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import bio.egg.assess.Fixtures;
import bio.egg.structure.Confidence;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class PaePictureTest {
  @Test
  void aLargeMatrixShrinksToMeansAndKeepsItsDirection() throws IOException {
    Structure structure = Structures.read(Fixtures.example("1tii.pdb.gz"));
    Confidence confidence =
        Confidence.builder()
            .pae((row, column) -> row >= 711 ? Float.NaN : row < 3 ? column % 3 + row + 10 : 2)
            .build();
    ObjectNode picture = JsonNodeFactory.instance.objectNode();
    PaePicture.write(structure, confidence, picture);

    assertThat(structure.residueCount()).isEqualTo(712);
    assertThat(picture.get("step").asInt()).isEqualTo(3);
    int size = picture.get("size").asInt();
    assertThat(size).isEqualTo(238);
    byte[] cells = picture.get("cells").binaryValue();
    double unit = picture.get("unit").asDouble();
    assertThat(cells[1] * unit).isEqualTo(12);
    assertThat(cells[size] * unit).isEqualTo(2);
    assertThat(Byte.toUnsignedInt(cells[size * size - 1]))
        .isEqualTo(picture.get("unknown").asInt());
  }
}
