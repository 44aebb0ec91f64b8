package bio.egg.cli;

import bio.egg.assess.table.Format;
import bio.egg.assess.table.TableWriter;
import bio.egg.core.internal.io.AtomicFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --output} and {@code --format}: where a command's table goes. */
final class OutputOptions {
  /** Fills a table. */
  @FunctionalInterface
  interface Rows {
    /** Returns the number of inputs that failed. */
    int writeTo(TableWriter table) throws IOException;
  }

  /** The reader of standard output has gone, as {@code head} does. This needs no message. */
  static final class ClosedException extends IOException {
    private static final long serialVersionUID = 1;
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write to this file instead of standard output.")
  private @Nullable Path file;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "tsv, csv or json (default: by the extension of --output, or tsv).")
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
    Format chosen = format();
    int[] failures = {0};
    write(
        inputs,
        out -> {
          try (TableWriter table = TableWriter.open(out, chosen, columns)) {
            failures[0] = rows.writeTo(table);
          }
        });
    return failures[0] == 0 ? 0 : 1;
  }

  /** Writes anything to the chosen place. A file appears whole or not at all. */
  void write(Collection<Path> inputs, AtomicFiles.Content content) throws IOException {
    if (file == null || isStandard(file)) {
      content.writeTo(new StandardOutput());
      return;
    }
    checkTarget(file, inputs);
    if (!Files.exists(file)) {
      AtomicFiles.write(file, content);
    } else if (Files.isRegularFile(file)) {
      AtomicFiles.write(file.toRealPath(), content);
    } else {
      // A device or a pipe is written to, not replaced.
      try (OutputStream out = Files.newOutputStream(file)) {
        content.writeTo(out);
      }
    }
  }

  /** Refuses an output file that is a folder or one of the inputs, under any name. */
  static void checkTarget(Path output, Collection<Path> inputs) throws IOException {
    if (Files.isDirectory(output)) {
      throw new UsageException("the output " + output + " is a folder; name a file");
    }
    if (Files.exists(output)) {
      for (Path input : inputs) {
        if (Files.exists(input)
            && (Files.isSameFile(input, output) || mayBeReadFrom(input, output))) {
          throw new UsageException("the output " + output + " would overwrite an input");
        }
      }
    }
  }

  /** Of the files below an input folder, only earlier results may be replaced. */
  private static boolean mayBeReadFrom(Path folder, Path file) throws IOException {
    return Files.isDirectory(folder)
        && file.toRealPath().startsWith(folder.toRealPath())
        && !FilenameUtils.isExtension(
            file.toString().toLowerCase(Locale.ROOT), "tsv", "csv", "json", "html", "safetensors");
  }

  /** Refuses an output folder that is a file. */
  static void checkFolder(Path output) {
    if (Files.exists(output) && !Files.isDirectory(output)) {
      throw new UsageException("the output " + output + " is a file; name a folder");
    }
  }

  Format format() {
    if (format == null) {
      return file == null ? Format.TSV : Format.of(file);
    }
    return Stream.of(Format.values())
        .filter(known -> hasFormat(known.name()))
        .findAny()
        .orElseThrow(() -> new UsageException("there is no --format " + format));
  }

  /** {@code System.out}, but its write errors are thrown instead of being noted. */
  private static final class StandardOutput extends OutputStream {
    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      System.out.write(bytes, from, length);
      if (System.out.checkError()) {
        throw Files.isRegularFile(Path.of("/dev/stdout"))
            ? new IOException("cannot write to standard output; is the disk full?")
            : new ClosedException();
      }
    }
  }
}
