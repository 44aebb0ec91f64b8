package bio.egg.assess.internal.network;

import bio.egg.core.internal.tensor.Array;
import bio.egg.structure.compare.Score;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one network or several make of a model's coordinates.
 *
 * @param local null if no network gives estimates for residues and contacts
 * @param embedding the backbones' embeddings, one after another
 */
public record NetworkOutput(
    Map<Score, Distribution> scores, @Nullable LocalLogits local, Array embedding) {
  /** Returns the mean of several members' outputs. */
  public static NetworkOutput mean(List<NetworkOutput> members) {
    Map<Score, Distribution> means = new EnumMap<>(Score.class);
    for (Score score : members.get(0).scores.keySet()) {
      means.put(
          score, Distribution.mean(members.stream().map(member -> member.score(score)).toList()));
    }
    List<LocalLogits> local =
        members.stream().flatMap(member -> Stream.ofNullable(member.local)).toList();
    return new NetworkOutput(
        means,
        local.isEmpty() ? null : LocalLogits.mean(local),
        Array.of(Array.join(members.stream().map(NetworkOutput::embedding).toList())));
  }

  /** Returns what is believed of a score that the networks were trained for. */
  public Distribution score(Score score) {
    return Objects.requireNonNull(scores.get(score));
  }
}
