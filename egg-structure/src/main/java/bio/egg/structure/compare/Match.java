package bio.egg.structure.compare;

import bio.egg.structure.compare.Complex.Chain;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The chain mappings of one model and one reference, and the scores under them. */
final class Match {
  final Pairings pairings;
  final Complex model;
  final Complex reference;
  private final int @Nullable [] given;
  private final Mappings mappings;
  private final Lazy<QsScore> qs;
  private final Lazy<int[]> mapping;
  private final Lazy<int[]> partners;
  private final Lazy<DockQScore> dockq;
  private final Lazy<int[]> dockqMapping;

  /**
   * @param given the mapping for every score, or null for each one's best
   * @param peptide whether DockQ takes CAPRI's cutoffs for peptides
   */
  Match(Pairings pairings, int @Nullable [] given, boolean peptide) {
    this.pairings = pairings;
    this.given = given;
    model = pairings.model;
    reference = pairings.reference;
    mappings = new Mappings(pairings);
    qs = new Lazy<>(() -> new QsScore(pairings));
    dockq = new Lazy<>(() -> new DockQScore(pairings, peptide));
    mapping = new Lazy<>(() -> onlyMapping().orElseGet(() -> QsMapping.best(qs.get(), mappings)));
    partners = new Lazy<>(() -> pairings.modelResidues(mapping.get()));
    dockqMapping = new Lazy<>(() -> onlyMapping().orElseGet(() -> bestDockqMapping(unused -> 0)));
  }

  private Optional<int[]> onlyMapping() {
    return Optional.ofNullable(
        given == null && mappings.count() == 1 ? mappings.best(only -> 0) : given);
  }

  /** The mapping with the highest sum of DockQ and a bonus. */
  private int[] bestDockqMapping(ToDoubleFunction<int[]> bonus) {
    double count = mappings.count();
    return count > Mappings.MANY
        ? mapping.get()
        : mappings.best(
            trial -> dockq.get().sum(trial, count > Mappings.FEW) + bonus.applyAsDouble(trial));
  }

  /** The mapping with the highest QS-best. */
  int[] mapping() {
    return mapping.get();
  }

  /** The mapping with the highest QS-global, which also prefers to pair more residues. */
  int[] fullestMapping() {
    return mappings.count() > Mappings.MANY ? mapping() : mappings.best(qs.get()::global);
  }

  int[] dockqMapping() {
    return dockqMapping.get();
  }

  /** For each reference residue, its model residue under {@link #mapping()}, or -1. */
  int[] partners() {
    return partners.get();
  }

  double tmScore() {
    return given != null ? TmScore.under(pairings, given) : TmScore.best(pairings, mappings);
  }

  double qsBest() {
    return reference.qsContacts.get().totalWeight > 0 ? qs.get().best(mapping()) : Double.NaN;
  }

  double qsBest(int modelChain, int other) {
    int[] inverse = Pairings.invert(mapping(), model.chainCount());
    if (modelChain == other || inverse[modelChain] < 0 || inverse[other] < 0) {
      return Double.NaN;
    }
    QsScore.Sums sums = qs.get().between(modelChain, other, inverse[modelChain], inverse[other]);
    return sums.weight > 0 ? sums.best() : Double.NaN;
  }

  double qsGlobal() {
    return reference.qsContacts.get().totalWeight > 0 ? qs.get().global(mapping()) : Double.NaN;
  }

  List<DockQ> interfaces() {
    return dockq.get().interfaces(dockqMapping());
  }

  double contactF1() {
    Contacts truth = reference.contacts.get();
    Contacts found = model.contacts.get();
    double twiceShared = IntStream.of(truth.sharedCounts(found, partners())).sum();
    return truth.size() > 0 ? twiceShared / (truth.size() + found.size()) : Double.NaN;
  }

  double interfaceJaccard() {
    int[] inReference = reference.contacts.get().counts();
    int[] inModel = model.contacts.get().counts();
    int[] partner = partners();
    long size = IntStream.of(inReference).filter(count -> count > 0).count();
    long both =
        IntStream.range(0, partner.length)
            .filter(r -> inReference[r] > 0 && partner[r] >= 0 && inModel[partner[r]] > 0)
            .count();
    long either = size + IntStream.of(inModel).filter(count -> count > 0).count() - both;
    return size > 0 ? (double) both / either : Double.NaN;
  }

  /** The ligands' fits. Like chains are mapped to suit the ligands too, as DockQ maps them. */
  List<LigandFit> fit(Ligands ligands) {
    return ligands.fits(onlyMapping().orElseGet(() -> bestDockqMapping(ligands::sum)));
  }

  /**
   * Each side's chains as one, in the reference and in the model, with their residues paired as for
   * DockQ.
   */
  Match between(List<List<String>> sides, boolean peptide) {
    int[] chainMapping = dockqMapping();
    List<String> names = reference.chainNames();
    List<Chain> modelSides = new ArrayList<>();
    List<Chain> referenceSides = new ArrayList<>();
    IntStream.Builder sideMapping = IntStream.builder();
    for (List<String> side : sides) {
      List<Integer> chains = side.stream().map(names::indexOf).filter(r -> r >= 0).toList();
      List<Chain> modelled =
          chains.stream()
              .filter(r -> chainMapping[r] >= 0)
              .map(r -> model.chains.get(chainMapping[r]))
              .toList();
      if (!chains.isEmpty()) {
        referenceSides.add(Chain.joined(chains.stream().map(reference.chains::get).toList()));
        sideMapping.add(modelled.isEmpty() ? -1 : modelSides.size());
      }
      if (!modelled.isEmpty()) {
        modelSides.add(Chain.joined(modelled));
      }
    }
    Pairings merged =
        pairings.regrouped(
            chainMapping, model.regroup(modelSides), reference.regroup(referenceSides));
    return new Match(merged, sideMapping.build().toArray(), peptide);
  }
}
