package bio.egg.report.internal;

import bio.egg.assess.Model;
import bio.egg.assess.Ranking;
import bio.egg.assess.Screen;
import bio.egg.assess.internal.Version;
import bio.egg.piscore.PiScorer;
import bio.egg.structure.Prediction;
import bio.egg.structure.Sides;
import bio.egg.structure.Structure;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One HTML page on a screen or a pool, which needs no other file and no network.
 *
 * @param sides those between which the screen was scored, if it was
 * @param detailed how many models get a 3D view, a PAE and interfaces
 * @param threads for those details
 */
public record Report(Model model, Sides.@Nullable Rule sides, int detailed, int threads) {
  /** A model of a ranking. Those with a low {@code need} get details first. */
  private record Listed(Ranking ranking, Ranking.Entry entry, int need) {}

  /** A model that has been read again, and its block of the page. */
  private record Drawn(Structure structure, String block) {}

  /** Writes the page, and returns the number of models that failed. */
  public int write(Screen screen, OutputStream out) throws IOException {
    List<Listed> order = inOrderOfNeed(screen);
    Map<Ranking.Entry, Integer> turns = new HashMap<>();
    order.forEach(listed -> turns.put(listed.entry(), turns.size() + 1));
    ObjectNode overview =
        Overview.of(screen, turns)
            .put("version", Version.current())
            .put("network", model.checksum())
            .put("sides", Objects.toString(sides, null))
            .put("detailed", detailed);
    List<Listed> chosen = order.subList(0, Math.min(detailed, order.size()));
    Map<Ranking.Entry, String> blocks = details(screen, chosen);
    Page page = new Page(out);
    page.add("overview", Page.pack(overview));
    for (Listed listed : chosen) {
      String block = blocks.get(listed.entry());
      if (block != null) {
        page.add("details-" + turns.get(listed.entry()), block);
      }
    }
    page.finish();
    return screen.failures().size() + chosen.size() - blocks.size();
  }

  /**
   * Each target's best model comes first. After that, the best model of the nth cluster comes as
   * early as the nth best model, so that different poses can be compared.
   */
  private static List<Listed> inOrderOfNeed(Screen screen) {
    List<Listed> all = new ArrayList<>();
    for (Ranking ranking : screen.rankings()) {
      Set<Integer> clusters = new HashSet<>();
      for (Ranking.Entry entry : ranking.entries()) {
        all.add(
            new Listed(
                ranking, entry, clusters.add(entry.cluster()) ? entry.cluster() : entry.rank()));
      }
    }
    all.sort(Comparator.comparingInt(Listed::need));
    return all;
  }

  /** The best models are read first, because the others are fitted on them. */
  private Map<Ranking.Entry, String> details(Screen screen, List<Listed> chosen)
      throws IOException {
    ModelDetails details = new ModelDetails(PiScorer.load(), sides);
    Map<Ranking.Entry, Drawn> best =
        screen.revisit(
            chosen.stream().map(Listed::entry).filter(entry -> entry.rank() == 1).toList(),
            threads,
            assessment -> {
              Structure structure = assessment.prediction().structure();
              return new Drawn(structure, Page.pack(details.of(assessment, structure)));
            });
    List<Listed> others = chosen.stream().filter(listed -> listed.entry().rank() > 1).toList();
    Map<Map.Entry<String, Integer>, Structure> fittedOn = new HashMap<>();
    for (Listed other : others) {
      Drawn drawn = best.get(other.ranking().best());
      if (drawn != null) {
        fittedOn.put(Map.entry(other.entry().name(), other.entry().number()), drawn.structure());
      }
    }
    Map<Ranking.Entry, String> blocks =
        new HashMap<>(
            screen.revisit(
                others.stream().map(Listed::entry).toList(),
                threads,
                assessment -> {
                  Prediction prediction = assessment.prediction();
                  return Page.pack(
                      details.of(
                          assessment,
                          fittedOn.get(Map.entry(prediction.name(), prediction.number()))));
                }));
    best.forEach((entry, drawn) -> blocks.put(entry, drawn.block()));
    return blocks;
  }
}
