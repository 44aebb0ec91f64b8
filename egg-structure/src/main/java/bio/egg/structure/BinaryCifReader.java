package bio.egg.structure;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rcsb.cif.CifOptions;
import org.rcsb.cif.binary.codec.MessagePackCodec;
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

    try {
      for (Block block : decode(bytes)) {
        if (collector.wanted()) {
          startDataBlock();
          if (block.getCategory("entity_poly_seq").isDefined()) {
            noteSequences();
          }
          Category metrics = block.getCategory("ma_qa_metric");
          for (int metric = 0; metric < metrics.getRowCount(); metric++) {
            readMetrics(
                cell(metrics, "name", metric)
                    + " "
                    + cell(metrics, "type", metric)
                    + " "
                    + cell(metrics, "description", metric));
          }
          readTable(block.getCategory("atom_site"));
        }
      }
    } catch (StructureException e) {
      throw e;
    } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
      // ciftools trusts the lengths and the nesting in a file, so damage shows as any of these.
      boolean named = new String(bytes, StandardCharsets.ISO_8859_1).contains("dataBlocks");
      boolean cut =
          e instanceof EOFException
              || e.getCause() instanceof EOFException
              || bytes[bytes.length - 1] == 0;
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

  /** Whether data start as BinaryCIF's MessagePack map does, and no text. */
  static boolean startsLike(int firstByte) {
    return (firstByte > 0x80 && firstByte < 0x89) || firstByte == 0xde || firstByte == 0xdf;
  }

  /**
   * The data blocks of a file. Damage shows as an unchecked exception, now or when a column is
   * read.
   */
  static List<? extends Block> decode(byte[] bytes) throws IOException {
    byte[] repaired = bytes;
    if (new String(bytes, 0, Math.min(bytes.length, 100), StandardCharsets.ISO_8859_1)
        .contains("ModelServer")) {
      Map<String, Object> file = MessagePackCodec.decode(new ByteArrayInputStream(bytes));
      repair(file);
      repaired = MessagePackCodec.encode(file);
    }
    return new org.rcsb.cif.binary.BinaryCifReader(CifOptions.builder().build())
        .read(new ByteArrayInputStream(repaired))
        .getBlocks();
  }

  /** Old versions of ModelServer list a column's last encoding, ByteArray, twice. */
  private static void repair(@Nullable Object node) {
    if (node instanceof Object[] items) {
      Arrays.stream(items).forEach(BinaryCifReader::repair);
    } else if (node instanceof Map<?, ?> map) {
      map.values().forEach(BinaryCifReader::repair);
      if (map.get("encoding") instanceof Object[] steps
          && steps.length > 1
          && steps[steps.length - 2] instanceof Map<?, ?> step
          && "ByteArray".equals(step.get("kind"))) {
        @SuppressWarnings("unchecked") // MessagePack's maps hold any value.
        Map<Object, Object> data = (Map<Object, Object>) map;
        data.put("encoding", Arrays.copyOf(steps, steps.length - 1));
      }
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
