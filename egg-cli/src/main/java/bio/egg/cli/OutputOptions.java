package bio.egg.cli;

import bio.egg.assess.batch.Inputs;
import bio.egg.assess.table.Format;
import bio.egg.assess.table.TableWriter;
import bio.egg.core.internal.io.AtomicFiles;
import bio.egg.structure.Status;
import bio.egg.structure.StructureException;
import bio.egg.structure.Structures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --output} and {@code --format}: where a command's table goes. */
final class OutputOptions {
  /** The extensions of what the commands write, but for structures. */
  private static final String[] RESULTS = {"tsv", "csv", "json", "html", "svg", "safetensors"};

  /** Fills a table. */
  @FunctionalInterface
  interface Rows {
    /** Returns the number of inputs that failed. */
    int writeTo(TableWriter table) throws IOException;
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write to this file instead of standard output.")
  private @Nullable Path file;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "tsv, csv, json, or text for reading (default: by the extension of --output; else text on a terminal, and tsv elsewhere).")
  private @Nullable String format;

  OutputOptions() {}

  /** For a command that has an {@code --output} of its own. */
  OutputOptions(@Nullable Path file) {
    this.file = file;
  }

  Optional<Path> file() {
    return Optional.ofNullable(file);
  }

  /** The file that {@code --output} leads to, unless it is a device, a pipe or a folder. */
  Optional<Path> regularFile() throws IOException {
    if (file == null || isStandard(file)) {
      return Optional.empty();
    }
    if (!Files.exists(file)) {
      return Optional.of(file);
    }
    return Files.isRegularFile(file) ? Optional.of(file.toRealPath()) : Optional.empty();
  }

  private static boolean isStandard(Path file) {
    return file.toString().equals("-") || file.toString().equals("/dev/stdout");
  }

  /** Whether the output goes to a terminal. The launcher sets the property. */
  boolean isTerminal() {
    return file == null && Boolean.getBoolean("egg.terminal.out");
  }

  /** Whether a table is aligned and rounded for a person. */
  boolean isText() {
    return hasFormat() ? hasFormat("text") : isTerminal();
  }

  /** Whether {@code --format} is given. */
  boolean hasFormat() {
    return format != null;
  }

  /** Whether {@code --format} has this value, for a command that has a format of its own. */
  boolean hasFormat(String name) {
    return name.equalsIgnoreCase(format);
  }

  /**
   * Writes a table, and returns the command's exit status.
   *
   * @param inputs every file that the command reads; none of them is overwritten
   */
  int write(List<String> columns, Collection<Path> inputs, Rows rows) throws IOException {
    return write(columns, Map.of(), inputs, rows);
  }

  /**
   * As above, with the widths that columns need on a terminal, where later rows are known to be
   * wider.
   */
  int write(List<String> columns, Map<String, Integer> widths, Collection<Path> inputs, Rows rows)
      throws IOException {
    Format chosen = format();
    int[] failures = {0};
    write(
        inputs,
        out -> {
          try (TableWriter table =
              isText()
                  ? TableWriter.aligned(out, columns, widths)
                  : TableWriter.open(out, chosen, columns)) {
            failures[0] = rows.writeTo(table);
          }
        });
    return failures[0] == 0 ? 0 : 1;
  }

  /** Writes anything to the chosen place. A file appears whole or not at all. */
  void write(Collection<Path> inputs, AtomicFiles.Content content) throws IOException {
    if (file == null || isStandard(file)) {
      content.writeTo(new StandardOutput());
    } else {
      checkTarget(file, inputs);
      AtomicFiles.write(file, content);
    }
  }

  /** Writes a structure. It may replace another only if that has the same bytes, as on a rerun. */
  void writeStructure(Collection<Path> inputs, AtomicFiles.Content content) throws IOException {
    Optional<Path> old = regularFile().filter(Files::exists);
    if (old.isPresent()) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      content.writeTo(bytes);
      if (bytes.size() == Files.size(old.get())
          && Arrays.equals(bytes.toByteArray(), Files.readAllBytes(old.get()))) {
        return;
      }
    }
    write(inputs, content);
  }

  /** As {@link #checkTarget}, for {@code --output}. */
  void check(Collection<Path> inputs) throws IOException {
    if (file != null && !isStandard(file)) {
      checkTarget(file, inputs);
    }
  }

  /**
   * Refuses an output that is a folder, an input under any name, a structure, an archive, or
   * write-protected.
   */
  static void checkTarget(Path output, Collection<Path> inputs) throws IOException {
    if (Files.isDirectory(output)) {
      throw new UsageException("the output " + output + " is a folder; name a file");
    }
    if (Files.isRegularFile(output)) {
      for (Path input : inputs) {
        if (Files.exists(input)
            && (Files.isSameFile(input, output) || mayBeReadFrom(input, output))) {
          throw new UsageException("the output " + output + " would overwrite an input");
        }
      }
      if (Inputs.isArchive(output) || isStructure(output)) {
        throw new UsageException(
            "the output "
                + output
                + " would overwrite "
                + (Inputs.isArchive(output) ? "an archive" : "a structure")
                + "; name another file, or delete this one first");
      }
    }
    AtomicFiles.checkWritable(output);
  }

  /** Judges by content, since models may have any name. A damaged structure counts as one. */
  private static boolean isStructure(Path file) throws IOException {
    if (isNamedAsResult(file.toRealPath())) {
      return false;
    }
    try {
      Structures.read(file);
      return true;
    } catch (StructureException e) {
      return e.status() != Status.NOT_A_STRUCTURE && e.status() != Status.EMPTY;
    }
  }

  /**
   * Whether a file starts as the JSON tables of these commands do, and no predictor's file does.
   */
  static boolean isOwnTable(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(3), StandardCharsets.UTF_8).matches("\\[ [{\\]]");
    }
  }

  private static boolean isNamedAsResult(Path file) {
    return FilenameUtils.isExtension(file.toString().toLowerCase(Locale.ROOT), RESULTS);
  }

  /** Of the files below an input folder, only earlier results may be replaced. */
  private static boolean mayBeReadFrom(Path folder, Path file) throws IOException {
    return Files.isDirectory(folder)
        && file.toRealPath().startsWith(folder.toRealPath())
        && !isNamedAsResult(file);
  }

  /** Refuses an output folder that is a file. */
  static void checkFolder(Path output) {
    if (Files.exists(output) && !Files.isDirectory(output)) {
      throw new UsageException("the output " + output + " is a file; name a folder");
    }
  }

  /** The format of a table, unless it {@link #isText is text}. */
  Format format() {
    if (format == null || isText()) {
      return file == null ? Format.TSV : Format.of(file);
    }
    return Stream.of(Format.values())
        .filter(known -> hasFormat(known.name()))
        .findAny()
        .orElseThrow(() -> new UsageException("there is no --format " + format));
  }
}
