package bio.egg.graph.feature;

import bio.egg.core.internal.tensor.Array;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** A block whose tables are taken from experimental structures, and stored with the model. */
abstract class FittedBlock implements FeatureBlock {
  private final Map<String, int[]> shapes;
  private final Map<String, float[]> values;

  /** Takes each table's shape, and their values, of which there are none before fitting. */
  FittedBlock(Map<String, int[]> shapes, Map<String, float[]> values) {
    this.shapes = shapes;
    this.values = values;
  }

  /** Returns a block of the same kind with these tables. */
  abstract FittedBlock with(Map<String, float[]> tables);

  final float[] table(String name) {
    float[] table = values.get(name);
    if (table == null) {
      throw new IllegalArgumentException(
          "the block " + name() + " has not been fitted on experimental structures");
    }
    return table;
  }

  @Override
  public final boolean needsFitting() {
    return values.isEmpty();
  }

  @Override
  public final Map<String, Array> tables() {
    Map<String, Array> tables = new HashMap<>();
    if (!needsFitting()) {
      shapes.forEach((name, shape) -> tables.put(name, Array.of(table(name), shape)));
    }
    return tables;
  }

  @Override
  public final FeatureBlock withTables(Map<String, Array> tables) {
    Map<String, float[]> saved = new HashMap<>();
    shapes.forEach(
        (name, shape) -> {
          Array table = tables.get(name);
          if (table == null || table.size() != IntStream.of(shape).reduce(1, (a, b) -> a * b)) {
            throw new IllegalArgumentException(
                "the table '" + name + "' is missing or has the wrong size");
          }
          saved.put(name, table.floats());
        });
    return with(saved);
  }
}
