package bio.egg.graph.esm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import bio.egg.core.Activation;
import bio.egg.core.Engine;
import bio.egg.core.Ops;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.internal.io.Json;
import bio.egg.core.internal.io.Safetensors;
import bio.egg.core.internal.tensor.Array;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** The tiny checkpoint and its outputs come from transformers, by esm_vs_transformers.py. */
public class EsmTest {
  /** Two layers of width 12, with random weights. */
  public static final Path TINY =
      Path.of(
          System.getProperty("egg.root"), "egg-graph/src/test/resources/bio/egg/graph/esm/tiny");

  private static final String PROTEIN = "MKXWCHYPSERNFA";

  /** The fixture's outputs. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Expected(float[] embedding, float[] logits, float[] protein) {}

  /** Returns the engine under test. */
  protected Engine open() {
    return Engine.java(1);
  }

  @Test
  void matchesTransformers() throws IOException {
    Expected expected = Json.read(Files.readString(TINY.resolve("expected.json")), Expected.class);
    check(TINY, expected.embedding, expected.logits);
    try (Engine engine = open()) {
      try (Esm esm = Esm.load(engine, TINY)) {
        assertThat(esm.embed(PROTEIN).floats()).containsExactly(expected.protein, within(1e-5f));
        assertThat(esm.embed(PROTEIN)).isSameAs(esm.embed(PROTEIN));
      }
      assertThat(engine.bytesInUse()).isZero();
    }
  }

  /** The values that transformers' own tests expect of esm2_t6_8M_UR50D. */
  @Test
  @EnabledIfEnvironmentVariable(named = "EGG_ESM2_8M", matches = ".+")
  void givesThePublishedValuesWithRealWeights() throws IOException {
    check(
        Path.of(System.getenv("EGG_ESM2_8M")),
        new float[] {.1444f, .5413f, .3248f, .3034f, .0053f, .3108f, .3228f, -.2499f, .3415f},
        new float[] {
          8.9215f, -10.5898f, -6.4671f, -6.3967f, -13.9114f, -1.1212f, -7.7812f, -13.9516f, -3.7406f
        });
  }

  private void check(Path folder, float[] embedding, float[] logits) throws IOException {
    try (Engine engine = open();
        Checkpoint weights = Checkpoint.read(engine, folder);
        Safetensors file = Safetensors.open(folder.resolve("model.safetensors"));
        Tape tape = Tape.inference(engine)) {
      Map<String, Value> head = new HashMap<>();
      for (String name : file.names().stream().filter(n -> n.startsWith("lm_head.")).toList()) {
        Array array = file.array(name);
        head.put(
            name.substring("lm_head.".length()),
            tape.constant(array.floats(), array.size() / array.columns(), array.columns()));
      }
      Value peptide = encode(tape, weights, 0, 6, 4, 13, 5, 4, 16, 12, 11, 7, 2);
      assertThat(corner(peptide)).containsExactly(embedding, within(1e-4f));
      Value dense =
          encode(tape, weights, 0, 1, 2, 3, 4, 5)
              .matmulTransposed(head.get("dense.weight"))
              .plus(head.get("dense.bias"))
              .apply(Activation.GELU);
      Value scores =
          Ops.layerNorm(dense, head.get("layer_norm.weight"), head.get("layer_norm.bias"), 1e-5f)
              .matmulTransposed(tape.constant(weights.get("embeddings.word_embeddings.weight")))
              .plus(head.get("bias"));
      assertThat(corner(scores)).containsExactly(logits, within(1e-4f));
    }
  }

  private static Value encode(Tape tape, Checkpoint weights, int... tokens) {
    return tape.constant(Encoder.encode(weights, tokens), tokens.length, weights.width);
  }

  private static float[] corner(Value value) {
    return value.rows(0, 3).columns(0, 3).toArray();
  }

  @Test
  void aLongChainIsCoveredByWeightedWindows() throws IOException {
    try (Engine engine = open();
        Esm esm = Esm.load(engine, TINY)) {
      // Windows of 8 start at 0, 4 and 6.
      Array whole = esm.embed(PROTEIN, 8);
      Array first = esm.embed(PROTEIN.substring(0, 8));
      Array second = esm.embed(PROTEIN.substring(4, 12));
      assertThat(row(whole, 0)).isEqualTo(row(first, 0));
      assertThat(row(whole, 13)).isEqualTo(row(esm.embed(PROTEIN.substring(6)), 7));
      assertThat(row(whole, 4)[0])
          .isCloseTo(0.8f * row(first, 4)[0] + 0.2f * row(second, 0)[0], within(1e-6f));
    }
  }

  private static float[] row(Array array, int row) {
    return Arrays.copyOfRange(array.floats(), row * array.columns(), (row + 1) * array.columns());
  }

  @Test
  void aWrongFolderIsNamed(@TempDir Path folder) throws IOException {
    Engine engine = Engine.java(1);
    String config = Files.readString(TINY.resolve("config.json"));
    assertThatThrownBy(() -> Esm.load(engine, folder)).hasMessageContaining("no config.json");
    Files.writeString(folder.resolve("config.json"), config.replace("rotary", "absolute"));
    assertThatThrownBy(() -> Esm.load(engine, folder)).hasMessageContaining("an ESM-2 model");
    Files.writeString(folder.resolve("config.json"), config.replace("layers\": 2", "layers\": 3"));
    assertThatThrownBy(() -> Esm.load(engine, folder)).hasMessageContaining("no .safetensors");
    Files.copy(TINY.resolve("model.safetensors"), folder.resolve("model.safetensors"));
    assertThatThrownBy(() -> Esm.load(engine, folder)).hasMessageContaining("lack encoder.layer.2");
    assertThat(engine.bytesInUse()).isZero();
  }
}
