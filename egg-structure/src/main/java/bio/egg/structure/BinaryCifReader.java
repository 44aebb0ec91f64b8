package bio.egg.structure;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import org.rcsb.cif.CifOptions;
import org.rcsb.cif.model.Block;
import org.rcsb.cif.model.Category;
import org.rcsb.cif.model.Column;
import org.rcsb.cif.model.ValueKind;

/** Reads the atom_site tables of a BinaryCIF file, which ciftools decodes. */
final class BinaryCifReader extends AtomSites {
  private final @Nullable Column<?>[] columns = new Column<?>[FIELDS.length];

  /** Each column's int[], double[] or String[]. */
  private final Object[] values = new Object[FIELDS.length];

  private int row;

  BinaryCifReader(ModelCollector collector) {
    super(collector);
  }

  void read(InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(Structures.MAX_BINARY_BYTES + 1);
    if (bytes.length > Structures.MAX_BINARY_BYTES) {
      throw collector.fault(Status.TOO_LARGE, "more than 128 MB of BinaryCIF");
    }
    ByteArrayInputStream stream = new ByteArrayInputStream(bytes);
    try {
      var decoder = new org.rcsb.cif.binary.BinaryCifReader(CifOptions.builder().build());
      for (Block block : decoder.read(stream).getBlocks()) {
        if (collector.wanted()) {
          Category metrics = block.getCategory("ma_qa_metric");
          for (int metric = 0; metric < metrics.getRowCount(); metric++) {
            readMetrics(cell(metrics, "name", metric) + " " + cell(metrics, "type", metric));
          }
          readTable(block.getCategory("atom_site"));
        }
      }
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
      // ciftools trusts the lengths and the nesting in a file, so damage shows as any of these.
      boolean named = new String(bytes, StandardCharsets.ISO_8859_1).contains("dataBlocks");
      boolean cut = e.getCause() instanceof EOFException;
      StructureException fault =
          !named
              ? collector.fault(Status.NOT_A_STRUCTURE, "not PDB, mmCIF or BinaryCIF")
              : cut
                  ? collector.fault(Status.CUT_OFF, "the BinaryCIF data end early")
                  : collector.fault(Status.MALFORMED, "the BinaryCIF data are damaged");
      fault.initCause(e);
      throw fault;
    }
  }

  private static String cell(Category table, String column, int row) {
    return table.getColumn(column).isDefined() ? table.getColumn(column).getStringData(row) : "";
  }

  private void readTable(Category table) throws StructureException {
    for (Field field : FIELDS) {
      Column<?> column = table.getColumn(field.column);
      columns[field.index()] = column.isDefined() ? column : null;
      values[field.index()] = column.isDefined() ? column.getArray() : new int[0];
    }
    for (row = 0; row < table.getRowCount() && collector.wanted(); row++) {
      addRow();
    }
    if (collector.wanted()) {
      collector.endModel();
    }
  }

  @Override
  boolean has(Field field) {
    Column<?> column = columns[field.index()];
    if (column == null || column.getValueKind(row) != ValueKind.PRESENT) {
      return false;
    }
    return !(values[field.index()] instanceof String[] texts)
        || !(texts[row] == null
            || texts[row].isEmpty()
            || texts[row].equals(".")
            || texts[row].equals("?"));
  }

  @Override
  String text(Field field, String previous) {
    Object column = values[field.index()];
    if (column instanceof String[] texts) {
      return texts[row];
    }
    return column instanceof int[] whole ? Integer.toString(whole[row]) : "" + number(field);
  }

  @Override
  long name(Field field) {
    return Names.pack(text(field, ""));
  }

  @Override
  double number(Field field) {
    Object column = values[field.index()];
    if (column instanceof double[] reals) {
      return reals[row];
    } else if (column instanceof int[] whole) {
      return whole[row];
    }
    byte[] text = ((String[]) column)[row].getBytes(StandardCharsets.UTF_8);
    return Lines.number(text, 0, text.length);
  }

  @Override
  StructureException fault(Status status, String cause) {
    return collector.fault(status, "atom row " + (row + 1), cause);
  }
}
