package bio.egg.graph.feature;

import bio.egg.core.internal.tensor.Array;
import bio.egg.structure.Structure;
import java.util.List;
import java.util.Map;

/**
 * One named kind of feature: some columns for each residue, for each edge, or both. A block is
 * immutable, and threads share it.
 *
 * <p>To add your own, implement this with a public constructor that takes no arguments, and list it
 * in {@code META-INF/services/bio.egg.graph.feature.FeatureBlock}, so that saved models find it by
 * name. Saved models rely on what a name computes: give a changed block a new name.
 */
public interface FeatureBlock {
  /** Returns the name by which a model file records it. */
  String name();

  /** Returns the names of its columns for residues. */
  default List<String> nodeColumns() {
    return List.of();
  }

  /** Returns the names of its columns for edges. */
  default List<String> edgeColumns() {
    return List.of();
  }

  /** Fills its columns, which start at 0, with finite values. */
  void compute(ResidueGraph graph, Columns nodes, Columns edges);

  /** Returns whether it cannot compute until it is fitted, or given a model's tables. */
  default boolean needsFitting() {
    return false;
  }

  /** Returns this block with statistics taken from experimental structures, if it needs any. */
  default FeatureBlock fit(Iterable<Structure> natives) {
    return this;
  }

  /** Returns what it has fitted, for the model file. */
  default Map<String, Array> tables() {
    return Map.of();
  }

  /** Returns this block with the tables that a model file holds for it. */
  default FeatureBlock withTables(Map<String, Array> tables) {
    return this;
  }

  /** Returns this block with what it needs of the inputs that lie outside a structure. */
  default FeatureBlock using(Resources resources) {
    return this;
  }

  /** Returns text that changes with the resources in use, so that cached graphs are not reused. */
  default String fingerprint() {
    return "";
  }
}
