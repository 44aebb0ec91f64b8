package bio.egg.assess.table;

import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;

/** The formats that results are written in. */
public enum Format {
  /** Tab-separated, with one header line. */
  TSV,
  /** Comma-separated, with one header line. */
  CSV,
  /** An array with one object for each row. */
  JSON;

  /** The format that a file's extension names, or else TSV. */
  public static Format of(Path file) {
    String name = file.toString().toUpperCase(Locale.ROOT);
    return Stream.of(values()).filter(f -> name.endsWith("." + f.name())).findAny().orElse(TSV);
  }
}
