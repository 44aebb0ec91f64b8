package bio.egg.ebm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.core.Engine;
import bio.egg.core.Parameters;
import bio.egg.core.Published;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.Weights;
import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.internal.tensor.Array;
import bio.egg.ebm.internal.PaperEnergy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The paper's four energy networks against the authors' own code, on any engine. */
public abstract class EnergyParity {
  /** Opens the engine under test. */
  protected abstract Engine open();

  @ParameterizedTest
  @EnumSource
  void outputsMatchTheAuthors(PaperEnergy preset) throws IOException {
    Path folder = Published.folder(preset.name(), "ebm");

    ModelFile expected = Published.arrays(folder.resolve("expected.safetensors"));
    Array embeddings = expected.array("embedding");
    float[] logits = expected.array("logits").floats();
    Parameters parameters = new Parameters();
    EnergyNetwork network =
        new EnergyNetwork(parameters, embeddings.columns(), preset.recipe().steps());
    Map<String, Array> published =
        Published.arrays(folder.resolve("weights.safetensors")).arraysUnder("pipe.");
    try (Engine engine = open();
        Weights weights = Weights.of(engine, parameters, published);
        Tape tape = Tape.inference(weights)) {
      Value x = tape.constant(embeddings.floats(), 4, embeddings.columns());
      for (int g = 0; g < 4; g++) {
        float[] wanted =
            Arrays.copyOfRange(
                expected.array("output").floats(), g * logits.length, (g + 1) * logits.length);
        assertThat(network.apply(x.rows(g, 1), logits).toArray())
            .containsExactly(wanted, within(1e-4f));
        int chosen = (int) Math.round((network.gridEstimate(x.rows(g, 1)) - 0.05) / 0.9 * 999);
        assertThat(
                IntStream.range(0, wanted.length).mapToDouble(i -> wanted[i]).max().orElseThrow())
            .isCloseTo(wanted[chosen], within(1e-4));
      }
    }
  }
}
