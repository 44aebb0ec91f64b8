package bio.egg.report.internal;

import bio.egg.assess.InterfaceEstimate;
import bio.egg.assess.internal.confidence.ChainPair;
import bio.egg.assess.internal.confidence.ChainPairs;
import bio.egg.piscore.PiScore;
import bio.egg.piscore.PiScorer;
import bio.egg.structure.Prediction;
import bio.egg.structure.Sides;
import bio.egg.structure.Structure;
import bio.egg.structure.UnscorableException;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.util.Precision;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A model's interfaces: the estimates, the residues at each, and the PI-score with its features.
 *
 * @param chains the names of all chains, as the page numbers them
 * @param sides those between which the model was scored; they are then its one interface
 */
record InterfaceTable(
    Structure structure, List<String> chains, PiScorer scorer, @Nullable Sides sides) {
  private static final Logger LOG = LoggerFactory.getLogger(InterfaceTable.class);

  /** Past this many interfaces, their PI-scores would take longer than all the rest of a report. */
  private static final int MANY = 100;

  /** How many of those then get one. */
  private static final int WORST = 20;

  void write(List<InterfaceEstimate> estimates, ArrayNode table) {
    Map<List<String>, SortedSet<Integer>> residues = residuesByNames();
    Map<List<String>, PiScore> piScores = piScoresByNames(estimates);
    for (InterfaceEstimate estimate : estimates) {
      List<String> names = names(estimate);
      ObjectNode node =
          table
              .addObject()
              .put("label", String.join(":", names))
              .put("contacts", estimate.contacts());
      ArrayNode members = node.putArray("sides");
      for (List<String> side :
          sides == null ? names.stream().map(List::of).toList() : List.of(sides.a(), sides.b())) {
        members.addPOJO(side.stream().map(chains::indexOf).toList());
      }
      node.putPOJO("residues", residues.getOrDefault(names, Collections.emptySortedSet()));
      putIfKnown(node, "accuracy", estimate.accuracy(), 4);
      estimate
          .confidence()
          .forEach((measure, value) -> putIfKnown(node, measure.column(), value, 4));
      PiScore score = piScores.get(names);
      if (score != null && estimate.contacts() > 0) {
        putIfKnown(node, "pi_score", score.value(), 2);
        ObjectNode features = node.putObject("features");
        score
            .contact()
            .features()
            .values()
            .forEach((feature, value) -> putIfKnown(features, feature.column(), value, 2));
      }
    }
  }

  private static void putIfKnown(ObjectNode node, String name, double value, int decimals) {
    if (Double.isFinite(value)) {
      node.put(name, Precision.round(value, decimals));
    }
  }

  /** The residues that take part in the contacts which an {@link InterfaceEstimate} counts. */
  private Map<List<String>, SortedSet<Integer>> residuesByNames() {
    Prediction bare = Prediction.of(structure);
    Map<List<String>, SortedSet<Integer>> found = new HashMap<>();
    for (ChainPair pair :
        (sides == null ? ChainPairs.of(bare) : ChainPairs.between(bare, sides)).all()) {
      SortedSet<Integer> residues =
          found.computeIfAbsent(
              List.of(pair.first().name(), pair.second().name()), unused -> new TreeSet<>());
      pair.forEachContact((first, second) -> Collections.addAll(residues, first, second));
    }
    return found;
  }

  private Map<List<String>, PiScore> piScoresByNames(List<InterfaceEstimate> estimates) {
    try {
      Stream<PiScore> scores =
          sides != null
              ? scorer.score(structure, sides).stream()
              : estimates.size() > MANY
                  ? piScoresOfWorst(estimates)
                  : scorer.score(structure).stream();
      return scores.collect(
          Collectors.toMap(score -> names(score.contact().sides()), score -> score));
    } catch (UnscorableException e) {
      LOG.warn("A model is shown without PI-scores: {}", e.getMessage());
      return Map.of();
    }
  }

  /** Their chains' neighbours are measured too, because they share the area that is buried. */
  private Stream<PiScore> piScoresOfWorst(List<InterfaceEstimate> estimates) {
    Set<List<String>> worst =
        estimates.stream()
            .filter(estimate -> estimate.contacts() > 0 && !Double.isNaN(estimate.accuracy()))
            .sorted(Comparator.comparingDouble(InterfaceEstimate::accuracy))
            .limit(WORST)
            .map(InterfaceTable::names)
            .collect(Collectors.toSet());
    Set<String> theirs = worst.stream().flatMap(List::stream).collect(Collectors.toSet());
    Set<String> needed =
        estimates.stream()
            .map(InterfaceTable::names)
            .filter(pair -> !Collections.disjoint(pair, theirs))
            .flatMap(List::stream)
            .collect(Collectors.toSet());
    return worst.isEmpty()
        ? Stream.empty()
        : scorer
            .score(
                structure.selectChains(
                    structure.chainNames().stream().filter(needed::contains).toList()))
            .stream()
            .filter(score -> worst.contains(names(score.contact().sides())));
  }

  private static List<String> names(InterfaceEstimate estimate) {
    return List.of(estimate.firstChain(), estimate.secondChain());
  }

  private static List<String> names(Sides two) {
    return List.of(String.join("+", two.a()), String.join("+", two.b()));
  }
}
