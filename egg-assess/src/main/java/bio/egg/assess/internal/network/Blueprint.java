package bio.egg.assess.internal.network;

import bio.egg.core.internal.io.Json;
import bio.egg.core.nn.Step;
import bio.egg.graph.Architecture;
import bio.egg.graph.feature.Features;
import bio.egg.structure.compare.Score;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a stored recipe that is needed to build and run its network. The rest says how it was
 * trained.
 *
 * @param localWeight above 0 if the network gives estimates for residues and contacts
 * @param energy the energy network of each score, or null if the head's own estimate is used
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Blueprint(
    Features.Schema features,
    Architecture architecture,
    List<Score> scores,
    double localWeight,
    @Nullable Energy energy,
    Summary summary) {
  /** An energy network's layers. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Energy(List<Step> steps) {}

  /** Takes it from a recipe's JSON. */
  public static Blueprint of(JsonNode recipe) {
    return Json.read(recipe.toString(), Blueprint.class);
  }

  /** Whether the network gives estimates for residues and contacts. */
  public boolean local() {
    return localWeight > 0;
  }
}
