package bio.egg.core.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import bio.egg.core.nn.Step;
import bio.egg.core.train.Schedule;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {
  record Plan(int epochs, double rate, List<Step> steps, @Nullable Schedule schedule) {
    Plan {
      steps = List.copyOf(steps);
    }
  }

  record Stage(@JsonProperty(required = false) int bins) {}

  @Test
  void anOptionalIntegerMayBeLeftOut() {
    assertThat(Json.readComplete("{}".getBytes(StandardCharsets.UTF_8), Stage.class).bins())
        .isZero();
  }

  private static Plan typed(String json) {
    return Json.readComplete(json.replace('`', '"').getBytes(StandardCharsets.UTF_8), Plan.class);
  }

  @Test
  void takesWhatUsersTypeWhereItHasOneMeaning() {
    assertThat(
            typed(
                "\uFEFF{`epochs`: 2e1, // short\r\n `rate`: 1, `steps`: [{`step`: `dense`, `width`: 4.0},],}"))
        .isEqualTo(new Plan(20, 1, List.of(Step.dense(4)), null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      {`rate`: 1, `steps`: []} | epochs is missing
      {`epochs`: null, `rate`: 1, `steps`: []} | epochs is missing
      {`epochs`: 2, `rate`: 1} | steps is missing
      {`epochs`: 2.5, `rate`: 1, `steps`: []} | epochs must be a whole number
      {`epochs`: 1e12, `rate`: 1, `steps`: []} | epochs must be a whole number
      {`epochs`: 2, `rate`: `fast`, `steps`: []} | rate must be a number
      {`epochs`: 2, `rate`: 1, `steps`: 3} | steps must be a list in square brackets
      {`epochs`: 2, `epochs`: 3, `rate`: 1, `steps`: []} | 'epochs' is given twice
      {`epochs`: 2, `rate`: 1, `steps`: [], `sede`: 1} | there is no field sede; the fields there are epochs, rate, schedule, steps
      {`steps`: [{`step`: `dropout`}]} | steps[0].rate is missing
      {`steps`: [{`step`: `dropout`, `rate`: 0, `rate`: 0}]} | 'rate' is given twice
      {`steps`: [{`step`: `dense`, `width`: 0}]} | in steps[0], a dense layer's width must be at least 1
      {`steps`: [{`step`: `normalise`, `over`: `all`}]} | steps[0].over must be one of BATCH, GRAPH, LAYER
      {`schedule`: {`kind`: `linear`}} | schedule needs a field 'kind' that is one of cosine, exponential
      {`epochs`: 2 `rate`: 1} | this is not valid JSON
      {`epochs`: 2, `steps`: [ | the JSON ends too early
      {`epochs`: 2, `rate`: 1, `steps`: []} {} | more text follows
      [] | the JSON must be fields in curly brackets
      """)
  void aFaultIsNamedInTheWordsOfTheFile(String json, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> typed("\n" + json))
        .withMessageStartingWith("line 2: " + message);
  }

  @Test
  void aStoredValueMayLackNewerFieldsButIsNotRounded() {
    assertThat(Json.read("{\"steps\": []}", Plan.class)).isEqualTo(new Plan(0, 0, List.of(), null));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Json.read("{\"epochs\": 2.5}", Plan.class))
        .withMessage("line 1: epochs must be a whole number");
  }
}
