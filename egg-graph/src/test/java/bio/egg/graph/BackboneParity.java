package bio.egg.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.core.Activation;
import bio.egg.core.Engine;
import bio.egg.core.Parameter;
import bio.egg.core.Parameters;
import bio.egg.core.Published;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.Weights;
import bio.egg.core.internal.io.Json;
import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.internal.nn.Losses;
import bio.egg.core.internal.tensor.Array;
import bio.egg.core.nn.Step;
import bio.egg.graph.internal.AuthorsBackbone;
import bio.egg.graph.internal.AuthorsConfig;
import bio.egg.graph.internal.PaperBackbone;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The paper's four backbones against the authors' own code, on any engine. */
public abstract class BackboneParity {
  /** Opens the engine under test. */
  protected abstract Engine open();

  @ParameterizedTest
  @EnumSource
  void outputsAndGradientsMatchTheAuthors(PaperBackbone preset) throws IOException {
    Path folder = Published.folder(preset.name(), "regression");
    JsonNode config = Published.config(folder);
    AuthorsBackbone authors = new AuthorsBackbone(config);
    assertThat(Published.rounded(preset.architecture()))
        .isEqualTo(Published.rounded(authors.architecture()));
    assertThat(Published.rounded(preset.settings()))
        .isEqualTo(Published.rounded(AuthorsConfig.settings(config)));
    assertThat(preset.lossBins()).isEqualTo(config.path("weight_distribution").asInt());

    ModelFile input = Published.arrays(folder.resolveSibling("graphs.safetensors"));
    ModelFile expected = Published.arrays(folder.resolve("expected.safetensors"));
    int width = config.path("init").path(0).path(0).asInt();
    List<Graph> graphs = graphs(input, width);
    String noDropout =
        Json.write(preset.architecture()).replaceAll("\"(rate|dropout)\":[\\d.E-]+", "\"$1\":0");
    Parameters parameters = new Parameters();
    Backbone backbone =
        new Backbone(parameters, Json.read(noDropout, Architecture.class), width, 10);
    try (Engine engine = open();
        Weights weights =
            Weights.of(
                engine,
                parameters,
                authors.rename(Published.arrays(folder.resolve("weights.safetensors")).arrays()))) {
      try (Tape tape = Tape.inference(weights)) {
        Backbone.Output output = backbone.apply(GraphBatch.of(tape, graphs));
        assertThat(output.embedding().toArray())
            .containsExactly(expected.array("embedding").floats(), within(1e-4f));
        assertThat(output.logits().toArray())
            .containsExactly(expected.array("logit").floats(), within(1e-4f));
      }
      try (Tape tape = Tape.training(weights, 0)) {
        Value logits = backbone.apply(GraphBatch.of(tape, graphs)).logits();
        Value loss =
            Losses.weightedL1(
                logits.apply(Activation.SIGMOID),
                input.array("labels").floats(),
                preset.lossBins());
        tape.backward(loss);
        assertThat(logits.toArray())
            .containsExactly(expected.array("train.logit").floats(), within(1e-4f));
        assertThat(loss.toArray())
            .containsExactly(expected.array("train.loss").floats(), within(1e-4f));
      }
      Map<String, Array> gradients = authors.rename(expected.arraysUnder("grad."));
      List<Parameter> learned = parameters.all().stream().filter(Parameter::isLearned).toList();
      assertThat(gradients).hasSameSizeAs(learned);
      // A batch norm over four nearly equal rows magnifies float32 rounding beyond 1e-3 of the
      // smallest entries, in PyTorch as here. There the error is relative to the whole gradient,
      // and a gradient that cancels to exactly 0 keeps the rounding of its terms, which reach 30.
      boolean normalisesBatch = preset.architecture().head().contains(Step.BATCH_NORM);
      Map<String, Double> errors = new TreeMap<>();
      for (Parameter parameter : learned) {
        float[] found = engine.download(weights.gradient(parameter));
        float[] wanted = gradients.get(parameter.name()).floats();
        double largest =
            IntStream.range(0, wanted.length)
                .mapToDouble(i -> Math.abs(wanted[i]))
                .max()
                .orElseThrow();
        double floor = normalisesBatch && largest < 1e-9 ? 1e-5 : 1e-6;
        IntToDoubleFunction tolerance =
            i -> Math.max(floor, 1e-3 * (normalisesBatch ? largest : Math.abs(wanted[i])));
        errors.put(
            parameter.name(),
            IntStream.range(0, wanted.length)
                .mapToDouble(i -> Math.abs(found[i] - wanted[i]) / tolerance.applyAsDouble(i))
                .max()
                .orElseThrow());
      }
      errors.values().removeIf(error -> error <= 1);
      assertThat(errors).as("gradients beyond the tolerance, in multiples of it").isEmpty();
    }
  }

  private static List<Graph> graphs(ModelFile input, int width) {
    float[] nodes = input.array("nodes").floats();
    float[] edges = input.array("edges").floats();
    int[] source = input.array("source").ints();
    int[] target = input.array("target").ints();
    int[] offsets = input.array("node_offsets").ints();
    List<Graph> graphs = new ArrayList<>();
    for (int g = 0; g + 1 < offsets.length; g++) {
      int from = offsets[g];
      int to = offsets[g + 1];
      int[] own =
          IntStream.range(0, source.length)
              .filter(e -> target[e] >= from && target[e] < to)
              .toArray();
      graphs.add(
          Graph.of(
              rows(
                  nodes,
                  input.array("nodes").columns(),
                  IntStream.range(from, to).toArray(),
                  width),
              rows(edges, 10, own, 10),
              Arrays.stream(own).map(e -> source[e] - from).toArray(),
              Arrays.stream(own).map(e -> target[e] - from).toArray()));
    }
    return graphs;
  }

  private static Array rows(float[] values, int stride, int[] rows, int width) {
    float[] picked = new float[rows.length * width];
    for (int i = 0; i < rows.length; i++) {
      System.arraycopy(values, rows[i] * stride, picked, i * width, width);
    }
    return Array.of(picked, rows.length, width);
  }
}
