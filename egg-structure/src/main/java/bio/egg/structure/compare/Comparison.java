package bio.egg.structure.compare;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A model beside its reference. Each score is computed when first asked for, with only the work
 * that it needs. Use a comparison on one thread at a time.
 *
 * <p>Unless a mapping was given, TM-score and DockQ each map the chains so as to be highest, as
 * their own programs do. All else uses {@link #chainMapping()}, which makes QS-best highest. Scores
 * of interfaces are NaN when the reference has none.
 */
public final class Comparison {
  private final Reference reference;
  private final Pairings pairings;
  private final Lazy<QsScore> qs;
  private final Lazy<int[]> mapping;

  /** For each reference residue, its model residue or -1. */
  private final Lazy<int[]> partners;

  private final Lazy<Double> tmScore;
  private final Lazy<Contacts> contacts;
  private final Lazy<List<DockQ>> interfaces;
  private final Lazy<Lddt.Result> lddt;
  private final Lazy<InterfaceSimilarity> similarity;

  Comparison(Reference reference, Pairings pairings, Mappings mappings, int @Nullable [] given) {
    this.reference = reference;
    this.pairings = pairings;
    qs = new Lazy<>(() -> new QsScore(pairings, reference.qsContacts.get()));
    mapping =
        new Lazy<>(
            () ->
                given != null
                    ? given
                    : mappings.count() == 1
                        ? mappings.best(only -> 0)
                        : QsMapping.best(qs.get(), mappings));
    partners = new Lazy<>(() -> pairings.modelResidues(mapping.get()));
    tmScore =
        new Lazy<>(
            () ->
                given != null ? TmScore.under(pairings, given) : TmScore.best(pairings, mappings));
    contacts = new Lazy<>(() -> Contacts.ofAtoms(pairings.model, DockQScore.CONTACT));
    lddt = new Lazy<>(() -> reference.lddt.get().score(pairings.model, partners.get()));
    similarity =
        new Lazy<>(() -> InterfaceSimilarity.of(pairings, partners.get(), reference.tight.get()));
    interfaces =
        new Lazy<>(
            () -> {
              DockQScore score =
                  new DockQScore(
                      pairings, contacts.get(), reference.contacts.get(), reference.near.get());
              double count = mappings.count();
              return score.interfaces(
                  given != null || count > Mappings.MANY
                      ? mapping.get()
                      : mappings.best(trial -> score.sum(trial, count > Mappings.FEW)));
            });
  }

  /** The reference's chain for each mapped chain of the model, by name, in the model's order. */
  public Map<String, String> chainMapping() {
    int[] inverse = referenceChains();
    Map<String, String> names = new LinkedHashMap<>();
    for (int m = 0; m < inverse.length; m++) {
      if (inverse[m] >= 0) {
        names.put(pairings.model.chainName(m), pairings.reference.chainName(inverse[m]));
      }
    }
    return Collections.unmodifiableMap(names);
  }

  /** For each residue of the model, its residue in the reference, or -1. */
  public int[] residuePairing() {
    return Pairings.invert(partners.get(), pairings.model.residueCount());
  }

  /** The TM-score of the whole complex, normalised by the reference's length. */
  public double tmScore() {
    return tmScore.get();
  }

  /** The QS-score over the residues that both structures have. */
  public double qsBest() {
    return reference.qsContacts.get().totalWeight > 0 ? qs.get().best(mapping.get()) : Double.NaN;
  }

  /**
   * QS-best of two of the model's chains alone, under the mapping of the whole. NaN if either is
   * unmapped, or if they are in contact in neither structure.
   */
  public double qsBest(int modelChain, int otherModelChain) {
    int[] inverse = referenceChains();
    if (modelChain == otherModelChain || inverse[modelChain] < 0 || inverse[otherModelChain] < 0) {
      return Double.NaN;
    }
    QsScore.Sums sums =
        qs.get()
            .between(modelChain, otherModelChain, inverse[modelChain], inverse[otherModelChain]);
    return sums.weight > 0 ? sums.best() : Double.NaN;
  }

  /** The QS-score in which missing and extra residues and chains count against the model. */
  public double qsGlobal() {
    return reference.qsContacts.get().totalWeight > 0 ? qs.get().global(mapping.get()) : Double.NaN;
  }

  /** DockQ for each pair of the reference's chains that touch. */
  public List<DockQ> interfaces() {
    return interfaces.get();
  }

  /** The mean DockQ, weighted by the reference's contacts. A missing interface counts as 0. */
  public double dockqWave() {
    return interfaces().stream().mapToDouble(one -> one.value() * one.referenceContacts()).sum()
        / reference.contacts.get().size();
  }

  /** CASP's ICS: the F1 of the residue contacts between chains (heavy atoms within 5 A). */
  public double contactF1() {
    Contacts truth = reference.contacts.get();
    double twiceShared = IntStream.of(truth.sharedCounts(contacts.get(), partners.get())).sum();
    return truth.size() > 0 ? twiceShared / (truth.size() + contacts.get().size()) : Double.NaN;
  }

  /** CASP's IPS: the Jaccard index of the sets of residues that have such a contact. */
  public double interfaceJaccard() {
    int[] inReference = reference.contacts.get().counts();
    int[] inModel = contacts.get().counts();
    int[] partner = partners.get();
    long size = IntStream.of(inReference).filter(count -> count > 0).count();
    long both =
        IntStream.range(0, partner.length)
            .filter(r -> inReference[r] > 0 && partner[r] >= 0 && inModel[partner[r]] > 0)
            .count();
    long either = size + IntStream.of(inModel).filter(count -> count > 0).count() - both;
    return size > 0 ? (double) both / either : Double.NaN;
  }

  /** The lDDT of all heavy atoms, within and between chains. */
  public double lddt() {
    return lddt.get().overall();
  }

  /** For each residue of the model its lDDT, or NaN if the reference lacks it. */
  public double[] residueLddt() {
    Lddt.Result result = lddt.get();
    return Arrays.stream(residuePairing())
        .mapToDouble(residue -> residue < 0 ? Double.NaN : result.residue(residue))
        .toArray();
  }

  /** The likeness of the interfaces, all of them taken together. */
  public InterfaceSimilarity interfaceSimilarity() {
    return similarity.get();
  }

  private int[] referenceChains() {
    return Pairings.invert(mapping.get(), pairings.model.chainCount());
  }
}
