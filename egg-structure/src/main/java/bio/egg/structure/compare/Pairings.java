package bio.egg.structure.compare;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Which model chains may stand for which reference chains, and how their residues then pair up.
 *
 * <p>Throughout this package a <em>mapping</em> gives each reference chain its model chain, or -1.
 */
final class Pairings {
  /** Pairs the residues of model chain {@code m} and reference chain {@code r}. */
  @FunctionalInterface
  interface Pairer {
    ResiduePairs pair(int m, int r);
  }

  final Complex model;
  final Complex reference;
  private final boolean[][] allowed;
  private final Pairer pairer;
  private final ResiduePairs[][] known;

  Pairings(Complex model, Complex reference, boolean[][] allowed, Pairer pairer) {
    this.model = model;
    this.reference = reference;
    this.allowed = allowed;
    this.pairer = pairer;
    known = new ResiduePairs[model.chainCount()][reference.chainCount()];
  }

  /** The same among some of the chains. */
  Pairings within(Complex modelPart, Complex referencePart) {
    int[] ms = modelPart.chains.stream().mapToInt(model.chains::indexOf).toArray();
    int[] rs = referencePart.chains.stream().mapToInt(reference.chains::indexOf).toArray();
    boolean[][] kept = new boolean[ms.length][rs.length];
    for (int m = 0; m < ms.length; m++) {
      for (int r = 0; r < rs.length; r++) {
        kept[m][r] = allowed[ms[m]][rs[r]];
      }
    }
    return new Pairings(modelPart, referencePart, kept, (m, r) -> pairs(ms[m], rs[r]));
  }

  /** The pairs of residues under one mapping, for the same residues in other chains. */
  Pairings regrouped(int[] mapping, Complex otherModel, Complex otherReference) {
    Map<Residue, Residue> partners = new HashMap<>();
    int[] modelResidues = modelResidues(mapping);
    for (int residue = 0; residue < modelResidues.length; residue++) {
      if (modelResidues[residue] >= 0) {
        partners.put(reference.residue(residue), model.residue(modelResidues[residue]));
      }
    }
    Pairer kept =
        (m, r) -> {
          Map<Residue, Integer> places = new HashMap<>();
          otherModel
              .chains
              .get(m)
              .residues()
              .forEach(residue -> places.put(residue, places.size()));
          int[] backward =
              otherReference.chains.get(r).residues().stream()
                  .mapToInt(residue -> places.getOrDefault(partners.get(residue), -1))
                  .toArray();
          return new ResiduePairs(invert(backward, places.size()), backward, false);
        };
    return new Pairings(
        otherModel,
        otherReference,
        new boolean[otherModel.chainCount()][otherReference.chainCount()],
        kept);
  }

  /** Gives each reference chain in turn its first free candidate. */
  int[] anyMapping() {
    int[] mapping = unmapped(reference.chainCount());
    boolean[] taken = new boolean[allowed.length];
    for (int r = 0; r < mapping.length; r++) {
      for (int m = 0; m < taken.length && mapping[r] < 0; m++) {
        if (allowed[m][r] && !taken[m]) {
          mapping[r] = m;
          taken[m] = true;
        }
      }
    }
    return mapping;
  }

  int mappedCount() {
    return (int) IntStream.of(anyMapping()).filter(m -> m >= 0).count();
  }

  ResiduePairs pairs(int m, int r) {
    if (known[m][r] == null) {
      known[m][r] = pairer.pair(m, r);
    }
    return known[m][r];
  }

  boolean allowed(int m, int r) {
    return allowed[m][r];
  }

  /** The model chains that may stand for a reference chain. */
  int[] candidates(int r) {
    return IntStream.range(0, allowed.length).filter(m -> allowed[m][r]).toArray();
  }

  /** The model residue paired with a residue of reference chain {@code r}, or -1. */
  int modelResidue(int m, int r, int residue) {
    int partner = pairs(m, r).backward[residue - reference.residueStart(r)];
    return partner < 0 ? -1 : partner + model.residueStart(m);
  }

  /** The reference residue paired with a residue of model chain {@code m}, or -1. */
  int referenceResidue(int m, int r, int residue) {
    int partner = pairs(m, r).forward[residue - model.residueStart(m)];
    return partner < 0 ? -1 : partner + reference.residueStart(r);
  }

  /** For each reference residue, its model residue under a mapping, or -1. */
  int[] modelResidues(int[] mapping) {
    int[] partners = new int[reference.residueCount()];
    for (int residue = 0; residue < partners.length; residue++) {
      int r = reference.chainOf(residue);
      partners[residue] = mapping[r] < 0 ? -1 : modelResidue(mapping[r], r, residue);
    }
    return partners;
  }

  /** Adds the paired residues of two chains. */
  void addChain(PairedAtoms atoms, int m, int r) {
    for (int residue = reference.residueStart(r); residue < reference.residueEnd(r); residue++) {
      atoms.add(modelResidue(m, r, residue), residue);
    }
  }

  /** Turns a mapping or a pairing round. */
  static int[] invert(int[] partners, int size) {
    int[] inverse = unmapped(size);
    for (int i = 0; i < partners.length; i++) {
      if (partners[i] >= 0) {
        inverse[partners[i]] = i;
      }
    }
    return inverse;
  }

  static int[] unmapped(int size) {
    int[] none = new int[size];
    Arrays.fill(none, -1);
    return none;
  }
}
