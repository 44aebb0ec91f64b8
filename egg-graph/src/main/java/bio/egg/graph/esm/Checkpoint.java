package bio.egg.graph.esm;

import bio.egg.core.Engine;
import bio.egg.core.internal.io.Json;
import bio.egg.core.internal.io.Safetensors;
import bio.egg.core.internal.tensor.Array;
import bio.egg.core.internal.tensor.Tensor;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The encoder's weights from a Hugging Face folder, on an engine, and its configuration. */
final class Checkpoint implements AutoCloseable {
  final Engine engine;
  final int layers;
  final int width;
  final int heads;
  final int hidden;
  final float epsilon;
  final boolean tokenDropout;

  private final Path folder;
  private final Map<String, Tensor> tensors = new HashMap<>();
  private int digest;

  private Checkpoint(Engine engine, Path folder, JsonNode config) throws IOException {
    this.engine = engine;
    this.folder = folder;
    layers = config.path("num_hidden_layers").asInt();
    width = config.path("hidden_size").asInt();
    heads = config.path("num_attention_heads").asInt();
    hidden = config.path("intermediate_size").asInt();
    epsilon = (float) config.path("layer_norm_eps").asDouble(1e-12);
    tokenDropout = config.path("token_dropout").asBoolean();
    if (!config.path("position_embedding_type").asText().equals("rotary")
        || config.path("emb_layer_norm_before").asBoolean()
        || Math.min(Math.min(layers, width), Math.min(heads, hidden)) < 1
        || width % (2 * heads) != 0) {
      throw new IOException(folder + ": config.json does not describe an ESM-2 model");
    }
  }

  static Checkpoint read(Engine engine, Path folder) throws IOException {
    Path configFile = folder.resolve("config.json");
    if (!Files.isRegularFile(configFile)) {
      throw new IOException(folder + ": no config.json; expected a Hugging Face checkpoint folder");
    }
    JsonNode config;
    try {
      config = Json.read(Files.readAllBytes(configFile), JsonNode.class);
    } catch (IllegalArgumentException e) {
      throw new IOException(configFile + ": " + e.getMessage(), e);
    }
    Checkpoint checkpoint = new Checkpoint(engine, folder, config);
    try {
      checkpoint.load();
      return checkpoint;
    } catch (IOException | RuntimeException e) {
      checkpoint.close();
      throw e;
    }
  }

  /** The rows and columns of each tensor, named without the prefix {@code esm.}. */
  private Map<String, List<Integer>> shapes() {
    Map<String, List<Integer>> shapes = new HashMap<>();
    shapes.put("embeddings.word_embeddings.weight", List.of(Encoder.TOKENS, width));
    declare(shapes, "encoder.emb_layer_norm_after", 1, width);
    for (int layer = 0; layer < layers; layer++) {
      String name = "encoder.layer." + layer + ".";
      declare(shapes, name + "attention.LayerNorm", 1, width);
      declare(shapes, name + "LayerNorm", 1, width);
      for (String map : List.of("self.query", "self.key", "self.value", "output.dense")) {
        declare(shapes, name + "attention." + map, width, width);
      }
      declare(shapes, name + "intermediate.dense", hidden, width);
      declare(shapes, name + "output.dense", width, hidden);
    }
    return shapes;
  }

  private static void declare(
      Map<String, List<Integer>> shapes, String name, int rows, int columns) {
    shapes.put(name + ".weight", List.of(rows, columns));
    shapes.put(name + ".bias", List.of(1, rows == 1 ? columns : rows));
  }

  private void load() throws IOException {
    List<Path> shards;
    try (Stream<Path> files = Files.list(folder)) {
      shards = files.filter(file -> file.toString().endsWith(".safetensors")).sorted().toList();
    }
    if (shards.isEmpty()) {
      throw new IOException(
          folder + ": no .safetensors file; convert a .bin checkpoint with save_pretrained");
    }
    Map<String, List<Integer>> wanted = shapes();
    for (Path shard : shards) {
      try (Safetensors file = Safetensors.open(shard)) {
        for (String key : file.names()) {
          String name =
              key.replaceFirst("^esm\\.", "")
                  .replace(".gamma", ".weight")
                  .replace(".beta", ".bias");
          List<Integer> shape = wanted.remove(name);
          if (shape != null) {
            keep(name, file.array(key), shape);
          }
        }
      }
    }
    if (!wanted.isEmpty()) {
      throw new IOException(folder + ": the weights lack " + Collections.min(wanted.keySet()));
    }
  }

  private void keep(String name, Array array, List<Integer> shape) throws IOException {
    if (array.columns() != shape.get(1) || array.size() != shape.get(0) * shape.get(1)) {
      throw new IOException(
          folder + ": " + name + " is " + array.shape() + ", but config.json implies " + shape);
    }
    float[] values = array.floats();
    digest += (name.hashCode() * 31) ^ Arrays.hashCode(values);
    tensors.put(name, engine.upload(values, shape.get(0), shape.get(1)));
  }

  Tensor get(String name) {
    return Objects.requireNonNull(tensors.get(name), name);
  }

  /** A number that tells weights apart, however they are split into files. */
  int digest() {
    return digest;
  }

  @Override
  public void close() {
    tensors.values().forEach(engine::release);
    tensors.clear();
  }
}
