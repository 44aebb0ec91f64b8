package bio.egg.structure;

import bio.egg.structure.internal.io.Compression;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/**
 * Reads PDB, mmCIF and BinaryCIF files, plain or packed by gzip or Zstandard. The content tells the
 * format; the file's name does not matter. Writes PDB and mmCIF.
 */
public final class Structures {
  /** The most heavy atoms, without water, in one model, or in all that {@link #readAll} returns. */
  public static final int MAX_ATOMS = 5_000_000;

  /** The most residues in one model. */
  public static final int MAX_RESIDUES = 700_000;

  /** The most chains in one model. */
  public static final int MAX_CHAINS = 20_000;

  /** The largest PDB or mmCIF file, unpacked. */
  public static final int MAX_TEXT_BYTES = 1 << 30;

  /** The largest BinaryCIF file, unpacked. */
  public static final int MAX_BINARY_BYTES = 1 << 27;

  /** Takes the models of a file, one after another. */
  @FunctionalInterface
  public interface ModelAction {
    /** Takes one model. An exception ends the reading. */
    void accept(Structure model) throws StructureException;

    /**
     * Takes the fault of one model that cannot be read. Unless this throws, the reading goes on.
     */
    default void reject(StructureException fault) throws StructureException {
      throw fault;
    }
  }

  private Structures() {}

  /** Reads a file's first model. Models that are the parts of one complex count as one. */
  public static Structure read(Path file) throws StructureException {
    List<Structure> models = new ArrayList<>();
    readFile(file, models::add, 1);
    return models.get(0);
  }

  /**
   * Reads a stream's first model, and leaves the stream open.
   *
   * @param name what to call the stream in messages
   */
  public static Structure read(InputStream in, String name) throws StructureException {
    List<Structure> models = new ArrayList<>();
    readStream(in, new ModelCollector(name, models::add, 1));
    return models.get(0);
  }

  /** Reads all of a file's models, of which there is at least one. */
  public static List<Structure> readAll(Path file) throws StructureException {
    List<Structure> models = new ArrayList<>();
    long[] atoms = {0};
    readFile(
        file,
        model -> {
          atoms[0] += model.atomCount();
          if (atoms[0] > MAX_ATOMS) {
            throw new StructureException(
                Status.TOO_LARGE, file + ": more than " + MAX_ATOMS + " atoms in all models");
          }
          models.add(model);
        },
        Integer.MAX_VALUE);
    return List.copyOf(models);
  }

  /** Hands over a file's models one at a time, so that memory does not grow with their number. */
  public static void readEach(Path file, ModelAction action) throws StructureException {
    readFile(file, action, Integer.MAX_VALUE);
  }

  /** As {@link #readEach(Path, ModelAction)}, from a stream that is left open. */
  public static void readEach(InputStream in, String name, ModelAction action)
      throws StructureException {
    readStream(in, new ModelCollector(name, action, Integer.MAX_VALUE));
  }

  /**
   * Makes a structure of another library's atoms, by the rules for files.
   *
   * @param atoms those of one model, in the order of its chains and residues
   * @param name what to call the model in messages
   */
  public static Structure of(Iterable<RawAtom> atoms, String name) throws StructureException {
    List<Structure> models = new ArrayList<>();
    ModelCollector collector = new ModelCollector(name, models::add, 1);
    AtomRecord record = new AtomRecord();
    for (RawAtom atom : atoms) {
      if (!(Math.max(Math.abs(atom.x()), Math.max(Math.abs(atom.y()), Math.abs(atom.z())))
          <= Structure.MAX_COORDINATE)) {
        throw collector.fault(
            Status.BAD_COORDINATE,
            atom.residue() + " " + atom.name(),
            "its coordinates are not numbers, or too large");
      }
      collector.add(record.fill(atom));
    }
    if (!collector.hasModel()) {
      throw collector.fault(Status.EMPTY, "it has no atoms");
    }
    collector.finish();
    return models.get(0);
  }

  /**
   * Writes a structure as a file of this name should hold it, and closes the stream.
   *
   * @param fileName ends in .pdb or .cif, with .gz after it for gzip
   */
  public static void write(Structure structure, String fileName, OutputStream out)
      throws IOException {
    StructureFormat format = StructureFormat.ofFileName(fileName);
    boolean gzip = fileName.toLowerCase(Locale.ROOT).endsWith(".gz");
    try (OutputStream target = gzip ? new FastGzip(out) : out) {
      format.write(structure, target);
    }
  }

  /** Coordinates hardly shrink further at the default level, which takes several times as long. */
  private static final class FastGzip extends GZIPOutputStream {
    FastGzip(OutputStream out) throws IOException {
      super(out, 1 << 15);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }

  private static void readFile(Path file, ModelAction action, int limit) throws StructureException {
    ModelCollector collector = new ModelCollector(file.toString(), action, limit);
    try (InputStream in = Files.newInputStream(file)) {
      readStream(in, collector);
    } catch (IOException e) {
      throw explain(e, collector);
    }
  }

  private static void readStream(InputStream in, ModelCollector collector)
      throws StructureException {
    try (InputStream unpacked = Compression.unpacked(leftOpen(in))) {
      parse(unpacked, collector);
      // Reaches a packed file's checksum, unless many more models follow the one that was asked
      // for.
      unpacked.readNBytes(1 << 16);
    } catch (EOFException e) {
      collector.cutOff(collector.fault(Status.CUT_OFF, Compression.explain(e)));
    } catch (IOException e) {
      throw explain(e, collector);
    }
    collector.finish();
  }

  private static void parse(InputStream in, ModelCollector collector) throws IOException {
    if (Compression.startsWith(in, 0xef, 0xbb, 0xbf)) {
      in.skipNBytes(3);
    } else if (Compression.startsWith(in, 0xff, 0xfe) || Compression.startsWith(in, 0xfe, 0xff)) {
      throw collector.fault(
          Status.NOT_A_STRUCTURE,
          "it is saved as UTF-16; save it as plain text, in UTF-8 or ASCII");
    }
    in.mark(1);
    int first = in.read();
    in.reset();
    if (BinaryCifReader.startsLike(first)) {
      new BinaryCifReader(collector).read(in);
      return;
    }
    Lines lines = new Lines(in, collector);
    PdbReader pdb = new PdbReader(lines, collector);
    boolean empty = true;
    while (collector.wanted() && lines.advance()) {
      int at = lines.skipSpace(lines.start);
      empty &= at == lines.end;
      if (!pdb.hasAtoms() && (lines.matches(at, "DATA_") || lines.matches(at, "LOOP_"))) {
        new MmcifReader(lines, collector).read();
        return;
      }
      pdb.readLine();
    }
    if (empty) {
      throw collector.fault(Status.EMPTY, "the file is empty");
    } else if (collector.wanted()) {
      pdb.checkEnd();
    }
  }

  private static InputStream leftOpen(InputStream in) {
    return new FilterInputStream(in) {
      @Override
      public void close() {}
    };
  }

  private static StructureException explain(IOException e, ModelCollector collector) {
    if (e instanceof StructureException explained) {
      return explained;
    }
    StructureException fault =
        collector.fault(
            e instanceof ZipException ? Status.MALFORMED : Status.UNREADABLE,
            Compression.explain(e));
    fault.initCause(e);
    return fault;
  }
}
