package bio.egg.assess.batch;

import bio.egg.assess.table.Row;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.Structures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** The rows of each model of a file. Several threads may call it at once. */
@FunctionalInterface
public interface ModelRows {
  /** Returns the rows of one model, whose number counts from 1. */
  List<Row> of(int number, Structure model);

  /** Reads a file's models one at a time, and returns their rows, each with its model's number. */
  static List<Row> ofFile(Path file, ModelRows each) throws StructureException {
    List<Row> rows = new ArrayList<>();
    AtomicInteger count = new AtomicInteger();
    Structures.readEach(
        file,
        model -> {
          int number = count.incrementAndGet();
          each.of(number, model).forEach(row -> rows.add(row.put("model_number", number)));
        });
    return rows;
  }
}
