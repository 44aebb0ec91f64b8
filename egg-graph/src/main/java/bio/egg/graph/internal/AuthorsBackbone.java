package bio.egg.graph.internal;

import bio.egg.core.internal.tensor.Array;
import bio.egg.core.nn.Step;
import bio.egg.graph.Architecture;
import bio.egg.graph.Layer;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A backbone as the EGG authors publish it: their {@code config.json}, and their weights' names.
 */
public final class AuthorsBackbone {
  private final List<Layer> layers = new ArrayList<>();

  /** From the start of each of their names to the start of ours. */
  private final Map<String, String> prefixes = new HashMap<>();

  private final Architecture architecture;

  /** Reads a configuration. */
  public AuthorsBackbone(JsonNode config) {
    JsonNode entries = config.path("init").path(1);
    int last = entries.size() - 1;
    if (!AuthorsConfig.kind(entries.path(last)).equals("MergeModel")) {
      throw new IllegalArgumentException("the layers under 'init' must end in a MergeModel");
    }
    for (int i = 0; i < last; i++) {
      layers.add(layer(entries.path(i), "pipe." + i + ".", "layers." + i + "."));
    }
    JsonNode steps = entries.path(last).path(1);
    int pool =
        IntStream.range(0, steps.size())
            .filter(i -> AuthorsConfig.kind(steps.path(i)).equals("GlobalAttention"))
            .findFirst()
            .orElseThrow(
                () -> new IllegalArgumentException("the MergeModel has no GlobalAttention"));
    String theirs = "pipe." + last + ".pipe.";
    for (int i = 0; i < steps.size(); i++) {
      prefixes.put(
          theirs + i + ".", i < pool ? "merge." + i + "." : "head." + (i - pool - 1) + ".");
    }
    prefixes.put(theirs + pool + ".gate_nn.pipe.", "gate.");
    prefixes.put(theirs + pool + ".nn.pipe.", "map.");
    JsonNode attention = steps.path(pool).path(1);
    architecture =
        new Architecture(
            layers,
            AuthorsConfig.steps(steps, 0, pool, 0),
            AuthorsConfig.steps(attention.path("gate_nn")),
            AuthorsConfig.steps(attention.path("map_nn")),
            false,
            AuthorsConfig.steps(steps, pool + 1, steps.size(), pool + 1));
  }

  private Layer layer(JsonNode entry, String theirs, String ours) {
    if (!entry.path(0).path(1).toString().equals("[[%1$s],[%1$s]]".formatted(layers.size()))) {
      throw new IllegalArgumentException(
          "the layer " + entry.path(0) + " does not continue from the one before it");
    }
    prefixes.put(theirs, ours + "nodes.0.");
    return switch (AuthorsConfig.kind(entry)) {
      case "linearN" -> Layer.onNodes(Step.dense(entry.path(1).asInt()));
      case "GraphNormN" -> Layer.onNodes(Step.GRAPH_NORM);
      case "ReLU" -> Layer.onNodes(Step.RELU);
      case "TopKPool" -> {
        prefixes.put(theirs + "select.", ours);
        yield new Layer.TopK(entry.path(1).asDouble());
      }
      case "transformer" -> {
        List.of("query", "key", "value", "skip", "edge")
            .forEach(name -> prefixes.put(theirs + "lin_" + name + ".", ours + name + "."));
        prefixes.put(theirs + "lin_beta.", ours + "gate.");
        yield new Layer.Transformer(
            entry.path(1).asInt(),
            entry.path(2).asInt(),
            entry.path(3).asBoolean(),
            entry.path(4).asBoolean(),
            entry.path(5).asDouble());
      }
      case "MetaLayer" -> {
        prefixes.put(theirs + "edge_model.pipe.", ours + "edge.");
        prefixes.put(theirs + "node_model.top_pipe.", ours + "message.");
        prefixes.put(theirs + "node_model.bottom_pipe.", ours + "update.");
        JsonNode top = entry.path(2).path("top");
        JsonNode bottom = entry.path(2).path("bottom");
        yield new Layer.Meta(
            AuthorsConfig.steps(entry.path(1)),
            AuthorsConfig.steps(top),
            AuthorsConfig.steps(bottom, 0, bottom.size(), top.size()));
      }
      default ->
          throw new IllegalArgumentException(
              "there is no layer of the kind '" + AuthorsConfig.kind(entry) + "'");
    };
  }

  /** Returns the architecture. */
  public Architecture architecture() {
    return architecture;
  }

  /** Returns their arrays under the names that a {@code Backbone} gives its parameters. */
  public Map<String, Array> rename(Map<String, Array> weights) {
    Map<String, Array> renamed = new TreeMap<>();
    weights.forEach(
        (name, array) -> {
          Map.Entry<String, String> prefix =
              prefixes.entrySet().stream()
                  .filter(entry -> name.startsWith(entry.getKey()))
                  .max(Comparator.comparingInt(entry -> entry.getKey().length()))
                  .orElseThrow(
                      () ->
                          new IllegalArgumentException(
                              "the configuration has no layer for the weight " + name));
          renamed.put(prefix.getValue() + name.substring(prefix.getKey().length()), array);
        });
    for (int layer = 0; layer < layers.size(); layer++) {
      if (layers.get(layer) instanceof Layer.Transformer) {
        stackProjections(renamed, "layers." + layer + ".", ".weight");
        stackProjections(renamed, "layers." + layer + ".", ".bias");
      }
    }
    return renamed;
  }

  private static void stackProjections(Map<String, Array> arrays, String layer, String kind) {
    List<Array> parts =
        Stream.of("query", "key", "value", "skip")
            .map(name -> arrays.remove(layer + name + kind))
            .filter(Objects::nonNull)
            .toList();
    if (parts.size() < 4) {
      throw new IllegalArgumentException("the weights lack a projection of " + layer);
    }
    float[] all = Array.join(parts);
    int columns = kind.equals(".bias") ? all.length : parts.get(0).columns();
    arrays.put(layer + "projections" + kind, Array.of(all, all.length / columns, columns));
  }
}
