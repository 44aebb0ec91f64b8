package bio.egg.assess.table;

import static org.assertj.core.api.Assertions.assertThat;

import bio.egg.structure.Status;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AlignedTableTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  private String shown() {
    return out.toString(StandardCharsets.UTF_8);
  }

  private static Row estimate(String model) {
    return new Row()
        .put("model", model)
        .put("tm_score", 0.8765)
        .put("tm_low", 0.709)
        .put("tm_high", 0.941)
        .put("model_number", 1)
        .status(Status.OK);
  }

  @Test
  void rowsAppearAtOnceAndANewColumnBringsANewHeader() throws IOException {
    List<String> columns =
        List.of("model", "tm_score", "tm_low", "tm_high", "status", "model_number", "note", "iptm");
    try (TableWriter table = TableWriter.aligned(out, columns, Map.of("model", 7, "status", 7))) {
      table.write(estimate("a.pdb"));
      table.flush();
      assertThat(shown()).hasLineCount(2);
      table.write(
          new Row().put("model", "bad\033.pd").fail(Status.CUT_OFF).put("note", "it ends early"));
      table.flush();
      table.write(estimate("c.cif").put("iptm", 1.0));
    }
    assertThat(shown())
        .isEqualTo(
            """
        model    tm_score  tm_low  tm_high  status   note
        a.pdb        0.88    0.70     0.95  ok
        bad?.pd        NA      NA       NA  cut_off  it ends early

        model    tm_score  tm_low  tm_high  status   iptm  note
        c.cif        0.88    0.70     0.95  ok       1.00
        """);
  }

  @Test
  void exactValuesKeepThreeDecimalsAndSmallOnesTwoDigits() throws IOException {
    TableWriter.aligned(out, List.of("n", "rate"), Map.of())
        .finishWith(
            List.of(
                new Row().put("n", 120).put("rate", 0.12345),
                new Row().put("n", 3).put("rate", 3.14e-5)));
    assertThat(shown().lines()).containsExactly("  n      rate", "120     0.123", "  3  0.000031");
  }
}
