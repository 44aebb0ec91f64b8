package bio.egg.train;

import bio.egg.assess.internal.network.Member;
import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.internal.tensor.Array;
import bio.egg.structure.compare.Score;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a network starts from.
 *
 * @param member a trained network, of which all is taken that fits the recipe; or null
 * @param weights weights by name, each of which the network must have
 * @param keepsBackbone whether only energy networks are trained
 */
record Start(@Nullable Member member, Map<String, Array> weights, boolean keepsBackbone) {
  private static final Logger LOG = LoggerFactory.getLogger(Start.class);

  static Start of(Map<String, Array> weights) {
    return new Start(null, weights, false);
  }

  static Start continuing(Member member) {
    return new Start(member, Map.of(), false);
  }

  static Start keeping(Member member) {
    return new Start(member, Map.of(), true);
  }

  /** Returns the member if it reads the same features, so that its scaling holds. */
  Optional<Member> withFeaturesOf(Recipe recipe) {
    return Optional.ofNullable(member)
        .filter(own -> own.features().schema().equals(recipe.features()));
  }

  /**
   * Returns the member if the recipe goes on with its backbone and energy networks as they are
   * built.
   */
  Optional<Member> withNetworksOf(Recipe recipe) {
    return withFeaturesOf(recipe)
        .filter(
            own ->
                !keepsBackbone
                    && Objects.equals(own.blueprint().energy(), recipe.blueprint().energy())
                    && own.blueprint().scores().containsAll(recipe.scores())
                    && own.blueprint()
                        .architecture()
                        .withOutputs(recipe.scores().size())
                        .equals(recipe.architecture()));
  }

  /**
   * Returns the backbone's first weights: random ones, but where the member has one of the name and
   * shape.
   */
  Map<String, Array> backbone(Recipe recipe, Map<String, Array> random) {
    if (member == null) {
      return weights.isEmpty() ? random : weights;
    }
    Map<String, Array> known = new HashMap<>(member.backboneWeights());
    List<Score> scores = member.blueprint().scores();
    if (scores.containsAll(recipe.scores()) && !scores.equals(recipe.scores())) {
      String output = "head." + member.blueprint().architecture().outputStep();
      int[] kept = recipe.scores().stream().mapToInt(scores::indexOf).toArray();
      known.computeIfPresent(
          output + ".weight",
          (name, array) ->
              Array.of(rows(array, array.columns(), kept), kept.length, array.columns()));
      known.computeIfPresent(
          output + ".bias", (name, array) -> Array.of(rows(array, 1, kept), 1, kept.length));
    }
    known
        .entrySet()
        .removeIf(
            weight ->
                !random.containsKey(weight.getKey())
                    || !Objects.requireNonNull(random.get(weight.getKey()))
                        .shape()
                        .equals(weight.getValue().shape()));
    if (known.size() < random.size()) {
      LOG.warn(
          "These weights start at random, since the model has none that fit: {}",
          random.keySet().stream()
              .filter(name -> !known.containsKey(name))
              .collect(Collectors.joining(", ")));
    }
    random.forEach(known::putIfAbsent);
    return known;
  }

  private static float[] rows(Array matrix, int width, int[] kept) {
    float[] rows = new float[kept.length * width];
    for (int row = 0; row < kept.length; row++) {
      System.arraycopy(matrix.floats(), kept[row] * width, rows, row * width, width);
    }
    return rows;
  }

  /** Returns text that tells runs from different starts apart; none for a start at random. */
  String fingerprint() {
    return member == null || keepsBackbone
        ? ""
        : " from " + new ModelFile("weights", Map.of(), member.backboneWeights()).checksum();
  }

  /** Returns those of a fold's families that the start is not known to have been trained on. */
  List<String> unseen(Set<String> heldOut) {
    return (member == null
            ? heldOut.stream()
            : Provenance.of(member).heldOutFamilies().stream().filter(heldOut::contains))
        .sorted()
        .toList();
  }
}
