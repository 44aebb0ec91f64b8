package bio.egg.structure.compare;

import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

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

  private static final int MOST_ALIGNMENTS_KEPT = 10_000;

  final Lazy<QsContacts> qsContacts;
  final Lazy<Contacts> contacts;
  final Lazy<Contacts> near;
  final Lazy<Contacts> tight;
  final Lazy<Lddt> lddt;

  private final Structure structure;
  private final String[] sequences;
  private final Map<List<String>, SequenceAlignment> alignments = new ConcurrentHashMap<>();

  private Reference(Structure structure) {
    this.structure = structure;
    sequences =
        IntStream.range(0, structure.chainCount())
            .mapToObj(chain -> SequenceAlignment.withBreaks(structure, chain))
            .toArray(String[]::new);
    qsContacts = new Lazy<>(() -> new QsContacts(structure));
    contacts = new Lazy<>(() -> Contacts.ofAtoms(structure, DockQScore.CONTACT));
    near = new Lazy<>(() -> Contacts.ofAtoms(structure, DockQScore.NEAR));
    tight = new Lazy<>(() -> Contacts.ofAtoms(structure, InterfaceSimilarity.CONTACT));
    lddt = new Lazy<>(() -> new Lddt(structure));
  }

  /** Takes a structure as the truth. */
  public static Reference of(Structure structure) {
    return new Reference(structure);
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
    Pairings pairings = pair(model);
    Mappings mappings = new Mappings(pairings);
    if (mappings.isEmpty()) {
      throw new StructureException(
          Status.NO_SHARED_CHAIN, "no chain has the sequence of a chain of the reference");
    }
    return new Comparison(this, pairings, mappings, null);
  }

  /**
   * Compares a model under a given mapping, which holds for every score. The mapped chains need not
   * be alike in sequence, so this also serves for homologues.
   *
   * @param chainMapping the name of the reference's chain, by the name of the model's
   * @throws IllegalArgumentException if a chain does not exist or is mapped twice, or none is
   */
  public Comparison compare(Structure model, Map<String, String> chainMapping)
      throws StructureException {
    if (chainMapping.isEmpty()) {
      throw new IllegalArgumentException("the mapping is empty");
    }
    int[] mapping = Pairings.unmapped(structure.chainCount());
    chainMapping.forEach(
        (modelChain, referenceChain) -> {
          int r = chain(structure, referenceChain, "reference");
          if (mapping[r] >= 0) {
            throw new IllegalArgumentException("two chains are mapped to " + referenceChain);
          }
          mapping[r] = chain(model, modelChain, "model");
        });
    Pairings pairings = pair(model);
    return new Comparison(this, pairings, new Mappings(pairings), mapping);
  }

  private static int chain(Structure structure, String name, String role) {
    int chain = structure.chainIndex(name);
    if (chain < 0) {
      throw new IllegalArgumentException(
          "the " + role + " has no chain " + name + ", only " + structure.chainNames());
    }
    return chain;
  }

  private Pairings pair(Structure model) throws StructureException {
    for (Structure side : List.of(model, structure)) {
      if (side.chainCount() > MAX_CHAINS
          || IntStream.range(0, side.chainCount())
              .anyMatch(chain -> side.chainLength(chain) > MAX_CHAIN_LENGTH)) {
        throw new StructureException(
            Status.TOO_LARGE,
            "true scores take up to %d chains of up to %d residues"
                .formatted(MAX_CHAINS, MAX_CHAIN_LENGTH));
      }
    }
    if (alignments.size() > MOST_ALIGNMENTS_KEPT) {
      alignments.clear();
    }
    return new Pairings(
        model,
        structure,
        sequences,
        (first, second) ->
            alignments.computeIfAbsent(
                List.of(first, second), unused -> SequenceAlignment.of(first, second)));
  }
}
