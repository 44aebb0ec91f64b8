package bio.egg.assess.internal.network;

import bio.egg.core.internal.io.Json;
import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.internal.tensor.Array;
import bio.egg.graph.Scaling;
import bio.egg.graph.feature.Features;
import bio.egg.structure.compare.Score;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** One trained network of a model, with all that it needs to score. Immutable. */
public final class Member {
  private final String json;
  private final Description description;
  private final Blueprint blueprint;
  private final Features features;
  private final Map<String, Array> arrays;

  /** The part that is stored as JSON. Only training reads the whole recipe, and the provenance. */
  public record Description(
      JsonNode recipe,
      Embeddings embeddings,
      Map<Score, Calibration> calibrations,
      JsonNode provenance) {}

  /** Takes a stored member, whose arrays do not include the features' tables. */
  Member(String json, Function<Features.Schema, Features> features, Map<String, Array> arrays) {
    this.json = json;
    description = Json.read(json, Description.class);
    blueprint = Blueprint.of(description.recipe);
    this.features = features.apply(blueprint.features());
    this.arrays = Map.copyOf(arrays);
  }

  /** Returns a network that has just been trained. */
  public static Member of(
      Description description,
      Features features,
      Scaling scaling,
      Map<String, Array> backbone,
      Map<Score, Map<String, Array>> energies) {
    Map<String, Array> arrays = new HashMap<>();
    scaling.toArrays().forEach((name, array) -> arrays.put("scaling." + name, array));
    backbone.forEach((name, array) -> arrays.put("backbone." + name, array));
    energies.forEach(
        (score, weights) ->
            weights.forEach((name, array) -> arrays.put(energyPrefix(score) + name, array)));
    return new Member(Json.write(description), schema -> features, arrays);
  }

  private static String energyPrefix(Score score) {
    return "energy." + score.column() + ".";
  }

  String json() {
    return json;
  }

  ModelFile arrays() {
    return new ModelFile("network", Map.of(), arrays);
  }

  public Description description() {
    return description;
  }

  public Blueprint blueprint() {
    return blueprint;
  }

  /** Returns its features with their fitted tables. Members that have the same share one object. */
  public Features features() {
    return features;
  }

  public Scaling scaling() {
    return Scaling.of(arrays(), "scaling.");
  }

  public Map<String, Array> backboneWeights() {
    return arrays().arraysUnder("backbone.");
  }

  public Map<String, Array> energyWeights(Score score) {
    return arrays().arraysUnder(energyPrefix(score));
  }

  /** Returns how many numbers its backbone and energy networks hold. */
  public int weightCount() {
    return Stream.of("backbone.", "energy.")
        .flatMap(prefix -> arrays().arraysUnder(prefix).values().stream())
        .mapToInt(Array::size)
        .sum();
  }
}
