package bio.egg.graph.feature;

import bio.egg.core.internal.tensor.Array;
import bio.egg.structure.internal.energy.AtomEnergies;
import bio.egg.structure.internal.energy.Potential;
import bio.egg.structure.internal.energy.Potentials;
import bio.egg.structure.internal.energy.Term;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Fourteen physical and five statistical energy terms of each residue, and their weighted sum. */
record EnergyBlock(Fitted<Potentials> potentials) implements FeatureBlock {
  private static final List<Term> TERMS = List.of(Term.values());

  /** About kT in kcal/mol, which puts statistical terms on the scale of the physical ones. */
  private static final double STATISTICAL_WEIGHT = 0.6;

  private static final List<String> COLUMNS =
      Stream.of(TERMS, Potential.TORSIONAL, List.of("total"))
          .flatMap(List::stream)
          .map(term -> term.toString().toLowerCase(Locale.ROOT))
          .toList();

  @Override
  public String name() {
    return "energy";
  }

  @Override
  public List<String> nodeColumns() {
    return COLUMNS;
  }

  @Override
  public Map<String, Array> tables() {
    return Statistics.toArrays(potentials.get(), Potential.TORSIONAL);
  }

  @Override
  public FeatureBlock withTables(Map<String, Array> tables) {
    return new EnergyBlock(potentials.saved(Statistics.potentials(tables, Potential.TORSIONAL)));
  }

  @Override
  public FeatureBlock using(Resources resources) {
    return new EnergyBlock(potentials.using(resources));
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    AtomEnergies physical = AtomEnergies.of(graph.structure());
    List<float[]> statistical =
        Potential.TORSIONAL.stream()
            .map(potential -> potentials.get().energies(potential, PaperBlocks.local(graph)))
            .toList();
    for (int residue = 0; residue < graph.structure().residueCount(); residue++) {
      int column = 0;
      double total = 0;
      for (Term term : TERMS) {
        total += physical.get(term, residue);
        nodes.set(residue, column++, PaperBlocks.compress(physical.get(term, residue)));
      }
      for (float[] energies : statistical) {
        total += STATISTICAL_WEIGHT * energies[residue];
        nodes.set(residue, column++, PaperBlocks.compress(energies[residue]));
      }
      nodes.set(residue, column, PaperBlocks.compress(total));
    }
  }
}
