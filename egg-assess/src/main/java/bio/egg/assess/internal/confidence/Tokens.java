package bio.egg.assess.internal.confidence;

import bio.egg.structure.ListedResidue;
import bio.egg.structure.ResidueKind;
import bio.egg.structure.Structure;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds each residue's row in a predictor's matrices. A standard residue or nucleotide is one
 * token, and a ligand has one for each heavy atom. A modified residue has one for each atom in
 * AlphaFold 3, and one in all elsewhere.
 */
final class Tokens {
  private final Structure structure;
  private final List<ListedResidue> listed;

  Tokens(Structure structure) {
    this.structure = structure;
    listed = structure.listedResidues();
  }

  /** The number of residues, as {@link Confidence} counts them. */
  int residueCount() {
    return structure.residueCount() + structure.others().size();
  }

  private int index(ListedResidue residue) {
    return residue.index() + (residue.kind().isAminoAcid() ? 0 : structure.residueCount());
  }

  /** The file's chain ids in its order, those of ligands included. */
  List<String> chains() {
    return listed.stream().map(residue -> residue.id().chain()).distinct().toList();
  }

  /** For each residue, its chain's place among {@link #chains()}. */
  int[] chainOfResidue() {
    List<String> chains = chains();
    int[] found = new int[residueCount()];
    listed.forEach(residue -> found[index(residue)] = chains.indexOf(residue.id().chain()));
    return found;
  }

  /** Returns each residue's token or -1, in the file's order; null if no rule gives so many. */
  int @Nullable [] inOrder(int count) {
    return assign(listed, count);
  }

  /**
   * As {@link #inOrder}, for AlphaFold 3's list of each token's chain: the model's chains may have
   * been reordered or renamed since.
   */
  int @Nullable [] byChain(List<String> tokenChains) {
    List<String> order = tokenChains.stream().distinct().toList();
    List<ListedResidue> sorted =
        !order.containsAll(chains())
            ? listed
            : listed.stream()
                .sorted(Comparator.comparingInt(residue -> order.indexOf(residue.id().chain())))
                .toList();
    int[] tokens = assign(sorted, tokenChains.size());
    if (tokens == null) {
      return null;
    }
    Map<String, String> renamed = new HashMap<>();
    for (ListedResidue residue : listed) {
      int token = tokens[index(residue)];
      if (token >= 0
          && !renamed
              .computeIfAbsent(residue.id().chain(), chain -> tokenChains.get(token))
              .equals(tokenChains.get(token))) {
        return null;
      }
    }
    return tokens;
  }

  private int @Nullable [] assign(List<ListedResidue> residues, int count) {
    for (Rule rule : Rule.values()) {
      int[] tokens = new int[residueCount()];
      Arrays.fill(tokens, -1);
      int next = 0;
      for (ListedResidue residue : residues) {
        int size = rule.tokens(residue);
        if (size > 0 && residue.kind() != ResidueKind.LIGAND) {
          tokens[index(residue)] = next + (size == 1 ? 0 : Math.max(0, residue.centralAtom()));
        }
        next += size;
      }
      if (next == count) {
        return tokens;
      }
    }
    return null;
  }

  /** Says how many tokens the model has, for a message. */
  int expected() {
    return listed.stream().mapToInt(Rule.MODIFIED_BY_ATOM::tokens).sum();
  }

  private enum Rule {
    MODIFIED_BY_ATOM,
    MODIFIED_AS_ONE,
    /** The ligands were added after the prediction, as AlphaFill does. */
    WITHOUT_LIGANDS;

    int tokens(ListedResidue residue) {
      return switch (residue.kind()) {
        case AMINO_ACID, NUCLEOTIDE -> 1;
        case MODIFIED_AMINO_ACID, MODIFIED_NUCLEOTIDE ->
            this == MODIFIED_BY_ATOM ? residue.atomCount() : 1;
        case LIGAND -> this == WITHOUT_LIGANDS ? 0 : residue.atomCount();
      };
    }
  }
}
