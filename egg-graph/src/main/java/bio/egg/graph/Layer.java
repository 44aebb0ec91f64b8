package bio.egg.graph;

import bio.egg.core.internal.tensor.DropoutMask;
import bio.egg.core.nn.Step;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.Map;

/** One layer of an {@link Architecture}, as a plain value. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "layer")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Layer.Dense.class, name = "dense"),
  @JsonSubTypes.Type(value = Layer.Meta.class, name = "meta"),
  @JsonSubTypes.Type(value = Layer.Transformer.class, name = "transformer"),
  @JsonSubTypes.Type(value = Layer.TopK.class, name = "topk"),
  @JsonSubTypes.Type(value = Layer.Residual.class, name = "residual"),
  @JsonSubTypes.Type(value = Layer.Custom.class, name = "custom")
})
public sealed interface Layer {
  /** Returns a layer that runs these steps on each node. */
  static Layer onNodes(Step... steps) {
    return new Dense(List.of(steps), List.of());
  }

  /** Returns a gated transformer with one head of this width, and no dropout. */
  static Transformer transformer(int channels) {
    return new Transformer(channels, 1, /* concatenate= */ true, /* gated= */ true, 0);
  }

  /**
   * A layer of your own.
   *
   * @param name that of its {@link GraphLayer.Factory}
   * @param options what the factory is given, such as a width
   */
  record Custom(String name, Map<String, Double> options) implements Layer {
    /** Copies the options. */
    public Custom {
      options = Map.copyOf(options);
    }
  }

  /** Runs one network on each node and one on each edge. Either may have no steps. */
  record Dense(List<Step> nodes, List<Step> edges) implements Layer {
    /** Copies the lists. */
    public Dense {
      nodes = List.copyOf(nodes);
      edges = List.copyOf(edges);
    }
  }

  /**
   * The MetaLayer of Battaglia et al. 2018.
   *
   * @param edge gives the new edge from [source, target, edge]
   * @param message gives a message from [source, new edge]
   * @param update gives the new node from [node, mean of its messages]
   */
  record Meta(List<Step> edge, List<Step> message, List<Step> update) implements Layer {
    /** Copies the lists. */
    public Meta {
      edge = List.copyOf(edge);
      message = List.copyOf(message);
      update = List.copyOf(update);
    }
  }

  /**
   * The graph transformer of Shi et al. 2021, with edge features added to keys and values.
   *
   * @param channels the width of one head
   * @param heads the number of heads
   * @param concatenate whether heads stand side by side, or are averaged
   * @param gated whether a learned gate mixes in the node's own map, which is otherwise added
   * @param dropout the share of attention weights dropped in training
   */
  record Transformer(int channels, int heads, boolean concatenate, boolean gated, double dropout)
      implements Layer {
    /** Checks the ranges. */
    public Transformer {
      if (channels < 1 || heads < 1) {
        throw new IllegalArgumentException("a transformer needs at least one channel and one head");
      }
      DropoutMask.checkRate(dropout);
    }

    /** Returns this with another number of heads. */
    public Transformer withHeads(int count) {
      return new Transformer(channels, count, concatenate, gated, dropout);
    }

    /** Returns this with another share of attention weights dropped in training. */
    public Transformer withDropout(double rate) {
      return new Transformer(channels, heads, concatenate, gated, rate);
    }
  }

  /** Keeps the best-scoring share of each graph's nodes (Gao and Ji 2019). */
  record TopK(double ratio) implements Layer {
    /** Checks the ratio. */
    public TopK {
      if (!(ratio > 0 && ratio <= 1)) {
        throw new IllegalArgumentException(
            "the ratio of nodes kept must be above 0 and at most 1, not " + ratio);
      }
    }
  }

  /**
   * Residual MetaLayers that sum messages by edge strength, each channel apart. Widths stay as they
   * are, and nodes with no edge cost nothing.
   *
   * @param blocks how many follow each other
   * @param dropout the share of each update's hidden units dropped in training
   */
  record Residual(int blocks, double dropout) implements Layer {
    /** Checks the ranges. */
    public Residual {
      if (blocks < 1) {
        throw new IllegalArgumentException("a residual layer needs at least one block");
      }
      DropoutMask.checkRate(dropout);
    }
  }
}
