package bio.egg.graph.internal;

import bio.egg.core.Activation;
import bio.egg.core.nn.Step;
import bio.egg.core.train.Schedule;
import bio.egg.core.train.TrainingSettings;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads the parts that the EGG authors' {@code config.json} files have in common: lists of dense
 * steps, and training settings. A step there is {@code [[kind, inputs], settings]}.
 */
public final class AuthorsConfig {
  /** What all their networks share. Their files do not record the batch size. */
  public static final TrainingSettings SETTINGS =
      TrainingSettings.DEFAULT.withEpochs(20).withBatchSize(8);

  private AuthorsConfig() {}

  /** Returns an entry's kind. */
  public static String kind(JsonNode entry) {
    return entry.path(0).path(0).asText();
  }

  /** Reads a list of steps whose input is output 0. */
  public static List<Step> steps(JsonNode entries) {
    return steps(entries, 0, entries.size(), 0);
  }

  /**
   * Reads entries {@code from} up to {@code to}, whose input the file calls output {@code base}.
   */
  public static List<Step> steps(JsonNode entries, int from, int to, int base) {
    List<Step> steps = new ArrayList<>();
    for (int i = from; i < to; i++) {
      JsonNode entry = entries.path(i);
      List<Integer> inputs = new ArrayList<>();
      entry.path(0).path(1).forEach(input -> inputs.add(input.asInt() - base));
      if (inputs.isEmpty()
          || inputs.get(0) != steps.size()
          || (inputs.size() > 1 && !kind(entry).equals("Linear"))) {
        throw new IllegalArgumentException(
            "the step " + entry.path(0) + " does not continue from the one before it");
      }
      steps.add(step(kind(entry), entry.path(1), inputs));
    }
    return steps;
  }

  private static Step step(String kind, JsonNode settings, List<Integer> inputs) {
    if (!settings.path("affine").asBoolean(true)) {
      throw new IllegalArgumentException("a " + kind + " with no gain and bias is not supported");
    }
    return switch (kind) {
      // An energy network's input already ends in the logit.
      case "Linear" ->
          new Step.Dense(
              settings.path("out_channels").asInt(),
              inputs.subList(1, inputs.size()),
              settings.path("adversarial_input").asBoolean() && !inputs.contains(0));
      case "ReLU" -> Step.RELU;
      case "Sigmoid" -> new Step.Activate(Activation.SIGMOID);
      case "dropout" -> new Step.Dropout(settings.path("p").asDouble());
      case "layerNorm" -> Step.LAYER_NORM;
      case "batchNorm1D" -> Step.BATCH_NORM;
      case "GraphNorm" -> Step.GRAPH_NORM;
      default -> throw new IllegalArgumentException("there is no step of the kind '" + kind + "'");
    };
  }

  /** Reads the training settings. */
  public static TrainingSettings settings(JsonNode config) {
    return SETTINGS
        .withEpochs(config.path("epochs").asInt())
        .withAccumulation(config.path("gradient_accumulation").asInt())
        .withLearningRate(config.path("learning_rate").asDouble())
        .withWeightDecay(config.path("optimizer").path(1).asDouble())
        .withSchedule(
            new Schedule.Exponential(
                config.path("scheduler").path(1).path("lr_lambda").asDouble(1)))
        .withClipQuantile(config.path("quartile").asDouble(1))
        .withClipHistory(config.path("history_len").asInt(1));
  }
}
