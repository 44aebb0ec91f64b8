package bio.egg.structure.compare;

import bio.egg.structure.Sides;
import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.UnscorableException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A structure that models are scored against. What depends on it alone is computed once, when first
 * needed, so keep one for a whole pool. Threads may share it.
 *
 * <pre>{@code
 * Reference reference = Reference.of(Structures.read(nativeFile));
 * double qs = reference.compare(Structures.read(modelFile)).qsBest();
 * }</pre>
 */
public final class Reference {
  /** The most chains that a model or a reference may have. */
  public static final int MAX_CHAINS = 500;

  /** The most residues that one of their chains may have. */
  public static final int MAX_CHAIN_LENGTH = 10_000;

  final Aligner aligner = new Aligner();
  final boolean whole;
  final boolean peptide;
  final @Nullable Sides sides;

  /** Whether the user named the sides' chains; else a rule found them, in every copy. */
  final boolean sidesAreNamed;

  private final Structure structure;
  private final Complex complex;

  private Reference(
      Structure structure,
      Complex complex,
      boolean whole,
      boolean peptide,
      @Nullable Sides sides,
      boolean sidesAreNamed) {
    this.structure = structure;
    this.complex = complex;
    this.whole = whole;
    this.peptide = peptide;
    this.sides = sides;
    this.sidesAreNamed = sidesAreNamed;
  }

  /**
   * Takes a structure as the truth. If it holds several copies of what a model has, that model is
   * scored against the copy that it fits best.
   */
  public static Reference of(Structure structure) {
    return new Reference(
        structure,
        Complex.of(structure),
        /* whole= */ false,
        /* peptide= */ false,
        null,
        /* sidesAreNamed= */ false);
  }

  /** This reference with all its chains counting, even if they are copies of what was modelled. */
  public Reference whole() {
    return new Reference(structure, complex, /* whole= */ true, peptide, sides, sidesAreNamed);
  }

  /** This reference with CAPRI's cutoffs for peptides in DockQ: contacts to 4 A, and CB to 8 A. */
  public Reference withPeptideCriteria() {
    return new Reference(structure, complex, whole, /* peptide= */ true, sides, sidesAreNamed);
  }

  /**
   * This reference with all scores of interfaces taken between two sides. Names are those of the
   * reference's chains, and may include nucleic acids.
   *
   * @throws UnscorableException if the reference has no such sides
   */
  public Reference between(Sides.Rule rule) {
    Sides found = rule.named().orElseGet(() -> rule.of(structure));
    found.chains().forEach(name -> requireChain(complex, name, "reference"));
    return new Reference(structure, complex, whole, peptide, found, rule.named().isPresent());
  }

  /** The names of the protein chains, and then of the nucleic acids. */
  public List<String> chainNames() {
    return complex.chainNames();
  }

  /** The structure itself. */
  public Structure structure() {
    return structure;
  }

  /**
   * Compares a model, with its chains mapped automatically.
   *
   * @throws StructureException if no chain of the model matches one here, or either is too large
   */
  public Comparison compare(Structure model) throws StructureException {
    List<String> notes = new ArrayList<>();
    Pairings pairings = new ChainBorders(aligner, notes).mend(pair(model));
    if (pairings.mappedCount() == 0) {
      throw new StructureException(
          Status.NO_SHARED_CHAIN,
          "no chain has the sequence of a chain of the reference; if it is the right one, pair the chains with --mapping");
    }
    return new Comparison(this, model, pairings, Map.of(), notes);
  }

  /**
   * Compares a model under a given mapping, which holds for every score. The mapped chains need not
   * be alike in sequence, so this also serves for homologues and designs.
   *
   * @param chainMapping the name of the reference's chain, by the name of the model's
   * @throws IllegalArgumentException if a chain does not exist or is mapped twice, or none is
   */
  public Comparison compare(Structure model, Map<String, String> chainMapping)
      throws StructureException {
    if (chainMapping.isEmpty()) {
      throw new IllegalArgumentException("the mapping is empty");
    } else if (Set.copyOf(chainMapping.values()).size() < chainMapping.size()) {
      throw new IllegalArgumentException("two chains are mapped to one in " + chainMapping);
    }
    Pairings pairings = pair(model);
    chainMapping.forEach(
        (modelChain, referenceChain) -> {
          requireChain(complex, referenceChain, "reference");
          requireChain(pairings.model, modelChain, "model");
        });
    return new Comparison(this, model, pairings, Map.copyOf(chainMapping), List.of());
  }

  private static void requireChain(Complex complex, String name, String role) {
    if (!complex.chainNames().contains(name)) {
      throw new UnscorableException(
          Status.NO_SUCH_CHAIN,
          "the "
              + role
              + " has no chain "
              + name
              + ", only "
              + String.join(", ", complex.chainNames()));
    }
  }

  private Pairings pair(Structure model) throws StructureException {
    Complex modelled = Complex.of(model);
    for (Complex side : List.of(modelled, complex)) {
      if (side.chainCount() > MAX_CHAINS
          || side.chains.stream().anyMatch(chain -> chain.residues().size() > MAX_CHAIN_LENGTH)) {
        throw new StructureException(
            Status.TOO_LARGE,
            "true scores take up to %d chains of up to %d residues"
                .formatted(MAX_CHAINS, MAX_CHAIN_LENGTH));
      }
    }
    return aligner.pair(modelled, complex);
  }
}
