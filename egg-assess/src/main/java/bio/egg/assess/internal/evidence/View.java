package bio.egg.assess.internal.evidence;

import bio.egg.piscore.internal.measure.MissingAtoms;
import bio.egg.structure.Confidence;
import bio.egg.structure.Evidence;
import bio.egg.structure.Prediction;
import bio.egg.structure.Sides;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The part of a model that the networks are shown, with the way back to the model's residues. */
public final class View {
  /** Below this pLDDT, averaged over five residues, a residue counts as disordered. */
  static final double ORDERED = 60;

  /** A chain with fewer ordered residues is shown whole, since it must still take part. */
  private static final int FEWEST_KEPT = 4;

  private final Structure structure;
  private final int[] original;

  private View(Structure structure, int[] original) {
    this.structure = structure;
    this.original = original;
  }

  /** Shows all of a model. */
  public static View of(Structure structure) {
    return new View(structure, IntStream.range(0, structure.residueCount()).toArray());
  }

  /** Shows each side as one chain. */
  public static View of(Structure structure, Sides sides) {
    Sides.Merged merged = sides.merge(structure);
    return new View(
        merged.structure(),
        IntStream.range(0, merged.structure().residueCount()).map(merged::original).toArray());
  }

  /**
   * Leaves out what the predictor calls disordered. Such residues are drawn anywhere, and an
   * experiment would not show them, so they say nothing about the pose.
   */
  public View ordered(Confidence confidence) {
    if (!confidence.has(Evidence.PLDDT)) {
      return this;
    }
    int[][] kept =
        IntStream.range(0, structure.chainCount())
            .mapToObj(chain -> orderedResidues(chain, confidence))
            .toArray(int[][]::new);
    int[] all = Stream.of(kept).flatMapToInt(Arrays::stream).map(this::original).toArray();
    if (all.length == original.length) {
      return this;
    }
    StructureBuilder builder = Structure.builder();
    for (int chain = 0; chain < kept.length; chain++) {
      builder.chain(structure.chainName(chain));
      for (int residue : kept[chain]) {
        builder.copyResidues(structure, residue, residue + 1);
      }
    }
    structure.others().stream()
        .filter(other -> !other.kind().isAminoAcid())
        .forEach(other -> builder.chain(other.id().chain()).copyResidue(other));
    return new View(builder.build(), all);
  }

  private int[] orderedResidues(int chain, Confidence confidence) {
    int start = structure.residueStart(chain);
    int end = structure.residueEnd(chain);
    int[] ordered =
        IntStream.range(start, end)
            .filter(
                residue -> {
                  int from = Math.max(start, residue - 2);
                  int to = Math.min(end, residue + 3);
                  double sum = 0;
                  for (int near = from; near < to; near++) {
                    sum += confidence.plddt(original[near]);
                  }
                  return sum >= ORDERED * (to - from);
                })
            .toArray();
    return ordered.length < FEWEST_KEPT ? IntStream.range(start, end).toArray() : ordered;
  }

  public Structure structure() {
    return structure;
  }

  /** Returns the index in the model of one of the residues shown. */
  public int original(int residue) {
    return original[residue];
  }

  /** Returns, for each residue of a model of this size, its index here or -1. */
  public int[] places(int modelResidues) {
    int[] places = new int[modelResidues];
    Arrays.fill(places, -1);
    for (int residue = 0; residue < original.length; residue++) {
      places[original[residue]] = residue;
    }
    return places;
  }

  /**
   * Returns what the networks get: this view under a prediction's name, with side chains built if
   * it has none. A CA trace is refused.
   */
  public Prediction shownOf(Prediction prediction) {
    return new Prediction(
        prediction.name(),
        prediction.number(),
        prediction.file(),
        MissingAtoms.restore(structure, structure.chainNames()));
  }
}
