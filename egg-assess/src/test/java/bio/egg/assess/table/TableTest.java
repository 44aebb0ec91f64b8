package bio.egg.assess.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  @TempDir Path folder;

  private Table read(String text) throws IOException {
    return Table.read(Files.writeString(folder.resolve("t.csv"), text), "model|file", "tm_score");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "model\ttm_score\na b\t0.125\n",
        "model,tm_score\na b,0.125\n\nTotal,0.125\nAverage:,0.125\n",
        "\ufeffTM-score,Model\r\n\r\n0.125,\"a b\"\r\n,\r\n",
        "Our \"best\" models;\n\nMODEL;TM score;\na b;0,125;\n",
        "sep=,\rmodel, tm_score\r# a note\ra b , 12.5%\rmodel, tm_score\r",
        "\"model\"\t\"tm_score\"\na b\t1,25E-1"
      })
  void readsWhatSpreadsheetsSave(String text) throws IOException {
    List<Table.Line> lines = read(text).lines();
    assertThat(lines).hasSize(1);
    assertThat(lines.get(0).text("model")).isEqualTo("a b");
    assertThat(lines.get(0).number("tm_score")).isEqualTo(0.125);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      value = {
        "a,high ! line 4: tm_score is \"high\", not a number",
        "a,1d ! line 4: tm_score is \"1d\", not a number",
        "a,0,5 ! line 4: 3 cells, but the header has 2",
        "a ! line 4: 1 cells",
        "a,\"1,234\" ! line 4: the comma",
        "a,\"0.5 ! line 4: a quotation mark"
      })
  void namesFileLineAndCause(String row, String message) {
    assertThatThrownBy(
            () -> read("Title\nmodel,tm_score\n\n" + row).lines().get(0).number("tm_score"))
        .hasMessageContaining("t.csv, " + message);
  }

  @Test
  void namesTheMissingColumn() {
    assertThatThrownBy(() -> read("model,score\n"))
        .hasMessageEndingWith("no header line has a column tm_score");
  }

  @Test
  void writesPlainNumbersAndGuardsFormulas() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (TableWriter table = TableWriter.open(out, Format.TSV, List.of("model", "x"))) {
      table.write(new Row().put("model", "../a b/c.pdb").put("x", -1e-7));
      table.write(new Row().put("model", "=1+1").put("x", Double.NaN));
      table.write(new Row().put("x", 0.1f));
    }
    assertThat(out.toString(StandardCharsets.UTF_8))
        .isEqualTo("model\tx\n../a b/c.pdb\t-0.0000001\n'=1+1\tNA\nNA\t0.1\n");
  }

  @Test
  void readsBackAnyTextAndFloatThatItWrote() throws IOException {
    Random random = new Random(1);
    String alphabet = "a=+-@'\",;|#\u00e9";
    for (Format format : List.of(Format.TSV, Format.CSV)) {
      List<String> names = new ArrayList<>();
      List<Float> values = new ArrayList<>();
      Path file = folder.resolve("round");
      try (OutputStream out = Files.newOutputStream(file);
          TableWriter table = TableWriter.open(out, format, List.of("model", "x"))) {
        for (int i = 0; i < 500; i++) {
          names.add(
              random
                  .ints(4, 0, alphabet.length())
                  .mapToObj(c -> alphabet.substring(c, c + 1))
                  .collect(Collectors.joining()));
          values.add(random.nextFloat());
          table.write(new Row().put("model", names.get(i)).put("x", (double) values.get(i)));
        }
      }
      List<Table.Line> lines = Table.read(file, "model", "x").lines();
      for (int i = 0; i < names.size(); i++) {
        assertThat(lines.get(i).text("model")).isEqualTo(names.get(i));
        assertThat((float) lines.get(i).number("x")).isEqualTo(values.get(i));
      }
    }
  }
}
