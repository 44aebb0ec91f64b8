package bio.egg.structure.compare;

import bio.egg.structure.ResidueId;
import bio.egg.structure.Sides;
import bio.egg.structure.Structure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A model beside its reference. Each score is computed when first asked for, with only the work
 * that it needs. Use a comparison on one thread at a time.
 *
 * <p>Unless a mapping was given, TM-score and DockQ each map the chains so as to be highest, as
 * their own programs do. All else uses {@link #chainMapping()}, which makes QS-best highest. Scores
 * of interfaces are NaN when the reference has none. DockQ, lDDT, ICS and IPS include nucleic
 * acids; the other scores are of the proteins alone.
 */
public final class Comparison {
  /**
   * An amino acid or a nucleotide of the model.
   *
   * @param name such as ALA or DT; for a modified amino acid, its parent's
   * @param partner its residue in the reference, or null
   * @param lddt NaN if it has no partner
   */
  public record ResidueScore(ResidueId id, String name, @Nullable ResidueId partner, double lddt) {}

  private final Reference reference;
  private final Structure model;
  private final Map<String, String> given;
  private final List<String> notes;

  /** The model against the reference, or against its best copy. */
  private final Match whole;

  /** The same for the proteins alone, and both again as the scores of interfaces see them. */
  private final Lazy<Match> proteins;

  private final Lazy<Match> contacts;
  private final Lazy<Match> proteinContacts;
  private final Lazy<Double> tmScore;
  private final Lazy<List<DockQ>> interfaces;
  private final Lazy<Lddt.Result> lddt;
  private final Lazy<InterfaceSimilarity> similarity;

  Comparison(
      Reference reference,
      Structure model,
      Pairings pairings,
      Map<String, String> given,
      List<String> notes) {
    this.reference = reference;
    this.model = model;
    this.given = given;
    this.notes = new ArrayList<>(notes);
    Sides sides = reference.sides;
    Match all = match(pairings);
    List<String> named = sides != null && reference.sidesAreNamed ? sides.chains() : List.of();
    Match chosen =
        named.isEmpty()
            ? all
            : within(all, pairings.reference.select(chain -> named.contains(chain.name())));
    whole = reference.whole ? all : bestCopy(all, chosen, named);
    proteins = new Lazy<>(() -> proteinsOf(whole));
    contacts = new Lazy<>(() -> sides == null ? whole : between(chosen, sides));
    proteinContacts =
        new Lazy<>(() -> sides == null ? proteins.get() : between(proteinsOf(chosen), sides));
    tmScore = new Lazy<>(() -> proteins.get().tmScore());
    interfaces = new Lazy<>(() -> contacts.get().interfaces());
    lddt = new Lazy<>(() -> whole.reference.lddt.get().score(whole.model, whole.partners()));
    similarity = new Lazy<>(() -> InterfaceSimilarity.of(proteinContacts.get()));
  }

  private Match match(Pairings pairings) {
    if (given.isEmpty()) {
      return new Match(pairings, null, reference.peptide);
    }
    List<String> referenceChains = pairings.reference.chainNames();
    List<String> modelChains = pairings.model.chainNames();
    int[] mapping = Pairings.unmapped(referenceChains.size());
    given.forEach(
        (modelChain, referenceChain) -> {
          if (referenceChains.contains(referenceChain)) {
            mapping[referenceChains.indexOf(referenceChain)] = modelChains.indexOf(modelChain);
          }
        });
    return new Match(pairings, mapping, reference.peptide);
  }

  private Match within(Match all, Complex part) {
    return part == all.reference ? all : match(all.pairings.within(all.model, part));
  }

  private Match proteinsOf(Match match) {
    Complex modelled = match.model.select(chain -> !chain.nucleic());
    Complex known = match.reference.select(chain -> !chain.nucleic());
    return modelled == match.model && known == match.reference
        ? match
        : match(match.pairings.within(modelled, known));
  }

  /** The copy that has the named chains, and those that DockQ maps. */
  private Match bestCopy(Match all, Match chosen, List<String> named) {
    Copies copies = new Copies(all.pairings);
    if (copies.count == 1) {
      return all;
    }
    Set<String> chains = new HashSet<>(named);
    chains.addAll(modelled(chosen));
    Complex copy = copies.around(chains, reference.aligner);
    if (copy != all.reference) {
      notes.add(
          "the reference has "
              + copies.count
              + " copies of the complex; scored against chains "
              + String.join(", ", copy.chainNames()));
    }
    return within(all, copy);
  }

  /** The reference's chains that have a partner under DockQ's mapping. */
  private static List<String> modelled(Match match) {
    int[] mapping = match.dockqMapping();
    return IntStream.range(0, mapping.length)
        .filter(r -> mapping[r] >= 0)
        .mapToObj(match.reference::chainName)
        .toList();
  }

  /**
   * Of sides that a rule found, only the modelled chains count, unless that leaves a side empty.
   */
  private Match between(Match match, Sides sides) {
    List<String> modelled = reference.sidesAreNamed ? sides.chains() : modelled(match);
    List<List<String>> kept = new ArrayList<>();
    for (List<String> side : List.of(sides.a(), sides.b())) {
      List<String> chains = side.stream().filter(modelled::contains).toList();
      kept.add(chains.isEmpty() ? side : chains);
    }
    return match.between(kept, reference.peptide);
  }

  /** The reference's chain for each mapped chain of the model, by name, in the model's order. */
  public Map<String, String> chainMapping() {
    int[] inverse = Pairings.invert(whole.mapping(), whole.model.chainCount());
    Map<String, String> names = new LinkedHashMap<>();
    for (int m = 0; m < inverse.length; m++) {
      if (inverse[m] >= 0) {
        names.put(whole.model.chainName(m), whole.reference.chainName(inverse[m]));
      }
    }
    return Collections.unmodifiableMap(names);
  }

  /**
   * What a reader of the scores should know: how an ambiguous file was read, which copy of the
   * reference they are against, which chains were cut, joined or paired by number, and which have
   * no partner.
   */
  public List<String> notes() {
    List<String> all = new ArrayList<>();
    model.notes().forEach(note -> all.add("in the model, " + note));
    reference.structure().notes().forEach(note -> all.add("in the reference, " + note));
    all.addAll(notes);
    Map<String, String> mapped = chainMapping();
    int[] mapping = whole.mapping();
    List<String> unaligned =
        IntStream.range(0, mapping.length)
            .filter(r -> mapping[r] >= 0 && whole.pairings.pairs(mapping[r], r).unaligned)
            .mapToObj(r -> whole.model.chainName(mapping[r]) + ":" + whole.reference.chainName(r))
            .toList();
    note(all, "sequences differ, so residues are paired by number in ", unaligned);
    note(
        all,
        "not mapped in the reference: ",
        whole.reference.chainNames().stream().filter(name -> !mapped.containsValue(name)).toList());
    note(
        all,
        "not mapped in the model: ",
        whole.model.chainNames().stream().filter(name -> !mapped.containsKey(name)).toList());
    return List.copyOf(all);
  }

  private static void note(List<String> notes, String text, List<String> chains) {
    if (!chains.isEmpty()) {
      notes.add(text + String.join(", ", chains));
    }
  }

  /** The number of protein chains in the reference, or in the copy that is scored against. */
  public int referenceChainCount() {
    return proteins.get().reference.chainCount();
  }

  /** For each protein residue of the model, its residue in the reference, or -1. */
  public int[] residuePairing() {
    int[] pairing = Pairings.unmapped(model.residueCount());
    int[] partners = whole.partners();
    for (int r = 0; r < partners.length; r++) {
      if (isPairedProtein(r)) {
        pairing[whole.model.residue(partners[r]).index] = whole.reference.residue(r).index;
      }
    }
    return pairing;
  }

  /** For each protein residue of the model its lDDT, or NaN if the reference lacks it. */
  public double[] residueLddt() {
    double[] values = new double[model.residueCount()];
    Arrays.fill(values, Double.NaN);
    int[] partners = whole.partners();
    for (int r = 0; r < partners.length; r++) {
      if (isPairedProtein(r)) {
        values[whole.model.residue(partners[r]).index] = lddt.get().residue(r);
      }
    }
    return values;
  }

  private boolean isPairedProtein(int referenceResidue) {
    int partner = whole.partners()[referenceResidue];
    return partner >= 0
        && !whole.model.residue(partner).nucleic
        && !whole.reference.residue(referenceResidue).nucleic;
  }

  /** The model's amino acids and then its nucleotides, each with its partner and its lDDT. */
  public List<ResidueScore> residues() {
    int[] inverse = Pairings.invert(whole.partners(), whole.model.residueCount());
    List<ResidueScore> scores = new ArrayList<>();
    for (int m = 0; m < inverse.length; m++) {
      Residue residue = whole.model.residue(m);
      int r = inverse[m];
      scores.add(
          r < 0
              ? new ResidueScore(residue.id, residue.name, null, Double.NaN)
              : new ResidueScore(
                  residue.id, residue.name, whole.reference.residue(r).id, lddt.get().residue(r)));
    }
    return scores;
  }

  /** The TM-score of the whole complex, normalised by the reference's length. */
  public double tmScore() {
    return tmScore.get();
  }

  /** The QS-score over the residues that both structures have. */
  public double qsBest() {
    return proteinContacts.get().qsBest();
  }

  /**
   * QS-best of two of the model's chains alone, under the mapping of the whole. NaN if either is
   * unmapped or had to be cut or joined, or if they are in contact in neither structure.
   */
  public double qsBest(int modelChain, int otherModelChain) {
    List<String> names = proteins.get().model.chainNames();
    int first = names.indexOf(model.chainName(modelChain));
    int second = names.indexOf(model.chainName(otherModelChain));
    return first < 0 || second < 0 ? Double.NaN : proteins.get().qsBest(first, second);
  }

  /** The QS-score in which missing and extra residues and chains count against the model. */
  public double qsGlobal() {
    return proteinContacts.get().qsGlobal();
  }

  /** DockQ for each pair of the reference's chains that touch. */
  public List<DockQ> interfaces() {
    return interfaces.get();
  }

  /** DockQ's own total: the mean over the interfaces of the chains that the model has, or NaN. */
  public double dockq() {
    return interfaces().stream()
        .filter(one -> !one.modelChains().isEmpty())
        .mapToDouble(DockQ::value)
        .average()
        .orElse(Double.NaN);
  }

  /** The mean DockQ, weighted by the reference's contacts. A missing interface counts as 0. */
  public double dockqWave() {
    return interfaces().stream().mapToDouble(one -> one.value() * one.referenceContacts()).sum()
        / interfaces().stream().mapToInt(DockQ::referenceContacts).sum();
  }

  /** CASP's ICS: the F1 of the residue contacts between chains (heavy atoms within 5 A). */
  public double contactF1() {
    return contacts.get().contactF1();
  }

  /** CASP's IPS: the Jaccard index of the sets of residues that have such a contact. */
  public double interfaceJaccard() {
    return contacts.get().interfaceJaccard();
  }

  /** The lDDT of all heavy atoms, within and between chains. */
  public double lddt() {
    return lddt.get().overall();
  }

  /** The likeness of the interfaces, all of them taken together. */
  public InterfaceSimilarity interfaceSimilarity() {
    return similarity.get();
  }

  /** Each small molecule of the reference in the pocket of each chain within 10 A of it. */
  public List<LigandFit> ligands() {
    return whole.fit(new Ligands(whole.pairings, model, reference.structure()));
  }
}
