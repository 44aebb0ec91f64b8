package bio.egg.assess.internal.network;

import bio.egg.graph.Graph;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * A network's logits for each residue, and for each contact: a directed edge between chains.
 * Immutable.
 */
public final class LocalLogits {
  private final int[] first;
  private final int[] second;
  private final float[] strengths;
  private final float[] residues;
  private final float[] contacts;

  private LocalLogits(
      int[] first, int[] second, float[] strengths, float[] residues, float[] contacts) {
    this.first = first;
    this.second = second;
    this.strengths = strengths;
    this.residues = residues;
    this.contacts = contacts;
  }

  static LocalLogits of(Graph graph, float[] residues, float[] contacts) {
    int[] edges = LocalLabels.contacts(graph);
    float[] strengths = new float[edges.length];
    for (int i = 0; i < edges.length; i++) {
      strengths[i] = graph.strength(edges[i], Graph.BETWEEN);
    }
    return new LocalLogits(
        Arrays.stream(edges).map(graph::source).toArray(),
        Arrays.stream(edges).map(graph::target).toArray(),
        strengths,
        residues,
        contacts);
  }

  /** Where the members' edges differ, a contact's mean is over those with the most contacts. */
  static LocalLogits mean(List<LocalLogits> members) {
    LocalLogits widest =
        Collections.max(members, Comparator.comparingInt(LocalLogits::contactCount));
    List<float[]> contacts =
        members.stream()
            .filter(
                member ->
                    Arrays.equals(member.first, widest.first)
                        && Arrays.equals(member.second, widest.second))
            .map(member -> member.contacts)
            .toList();
    return new LocalLogits(
        widest.first,
        widest.second,
        widest.strengths,
        meanOf(members.stream().map(member -> member.residues).toList()),
        meanOf(contacts));
  }

  private static float[] meanOf(List<float[]> rows) {
    float[] mean = new float[rows.get(0).length];
    for (float[] row : rows) {
      for (int i = 0; i < mean.length; i++) {
        mean[i] += row[i] / rows.size();
      }
    }
    return mean;
  }

  /** The logit of a residue's expected lDDT. */
  public float lddt(int residue) {
    return residues[residue * LocalLabels.PER_RESIDUE + LocalLabels.LDDT];
  }

  /** The logit of a residue's chance of being in the true interface. */
  public float inInterface(int residue) {
    return residues[residue * LocalLabels.PER_RESIDUE + LocalLabels.IN_INTERFACE];
  }

  public int contactCount() {
    return first.length;
  }

  /** The residue at which a contact starts. */
  public int first(int contact) {
    return first[contact];
  }

  /** The residue at which it ends. */
  public int second(int contact) {
    return second[contact];
  }

  /** Its weight, which fades with distance. */
  public float strength(int contact) {
    return strengths[contact];
  }

  /** The logit of how right it is expected to be. */
  public float rightness(int contact) {
    return contacts[contact];
  }
}
