package bio.egg.train.internal.decoys;

import bio.egg.assess.table.Format;
import bio.egg.assess.table.TableWriter;
import bio.egg.core.internal.io.AtomicFiles;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The files of a decoy set. Each appears whole or not at all, a target's labels after its decoys.
 */
final class DecoyFolder {
  private static final int FORMAT = 2;
  private static final String MANIFEST = "decoys.json";
  private static final String LABELS = "labels.json";
  private static final ObjectMapper JSON = new ObjectMapper();

  /** What made the set. */
  record Manifest(int format, Settings settings) {}

  /** The manifest of format 1, which knew three kinds. */
  record FirstManifest(int format, FirstSettings settings) {}

  record FirstSettings(int count, double effort, long seed, boolean crude, boolean refined) {
    Settings migrated() {
      return new Settings(
          crude ? Kind.CRUDE : refined ? Kind.REFINED : Kind.DECOY,
          count,
          effort,
          seed,
          /* finishes= */ false,
          /* chains= */ "");
    }
  }

  private final Path root;
  private final boolean firstFormat;

  /** Opens a set that was made with these settings, or starts one in a new or empty folder. */
  DecoyFolder(Path folder, Settings settings) throws IOException {
    Path manifest = folder.resolve(MANIFEST);
    Manifest wanted = new Manifest(FORMAT, settings);
    firstFormat =
        Files.exists(manifest) && read(manifest, JsonNode.class).path("format").asInt() == 1;
    if (Files.exists(manifest)) {
      Manifest found =
          firstFormat
              ? new Manifest(FORMAT, read(manifest, FirstManifest.class).settings().migrated())
              : read(manifest, Manifest.class);
      if (!wanted.equals(found)) {
        throw new IllegalArgumentException(
            folder
                + " was made with "
                + found.settings()
                + "; use the same settings or another folder");
      }
    } else if (Files.exists(folder) && !isEmptyFolder(folder)) {
      throw new IllegalArgumentException(
          folder + " is neither an empty folder nor a set of decoys");
    } else {
      AtomicFiles.write(manifest, out -> JSON.writeValue(out, wanted));
    }
    root = folder.toRealPath();
  }

  /** The value of the column {@code set} whose models the release that began this set left out. */
  Optional<String> setLeftOut() {
    return firstFormat ? Optional.of("disputed") : Optional.empty();
  }

  /** Whether a file is one that this set writes. */
  boolean owns(Path file) throws IOException {
    return Files.exists(file)
        && (file.toRealPath().startsWith(root.resolve("models"))
            || Files.isSameFile(file, root.resolve(MANIFEST)));
  }

  /** A file's path as the tables give it: from the set's folder, if there is such a path. */
  String pathTo(Path file) throws IOException {
    Path real = file.toRealPath();
    Path path = Objects.equals(real.getRoot(), root.getRoot()) ? root.relativize(real) : real;
    return path.toString().replace(File.separatorChar, '/');
  }

  Path resolve(String path) {
    return root.resolve(path);
  }

  /** The targets that earlier runs finished, by name. */
  Map<String, Target> finished() throws IOException {
    Map<String, Target> targets = new TreeMap<>();
    if (Files.isDirectory(root.resolve("models"))) {
      try (Stream<Path> folders = Files.list(root.resolve("models"))) {
        for (Path file : folders.map(one -> one.resolve(LABELS)).filter(Files::exists).toList()) {
          Target target = read(file, Target.class);
          targets.put(target.name(), target);
        }
      }
    }
    return targets;
  }

  /** Writes a decoy, and returns its path for the tables. */
  String write(String target, String suffix, Structure decoy) throws IOException {
    String path = "models/" + target + "/" + target + "-" + suffix + ".cif.gz";
    AtomicFiles.write(root.resolve(path), out -> Structures.write(decoy, path, out));
    return path;
  }

  void write(Target target) throws IOException {
    Path file = root.resolve("models").resolve(target.name()).resolve(LABELS);
    AtomicFiles.write(file, out -> JSON.writeValue(out, target));
  }

  void writeTable(String name, Collection<Target> targets, Map<String, String> families, String set)
      throws IOException {
    AtomicFiles.write(
        root.resolve(name),
        out -> {
          try (TableWriter table = TableWriter.open(out, Format.TSV, Target.COLUMNS)) {
            for (Target target : targets) {
              for (Target.Label label : target.labels()) {
                table.write(target.row(label, families, set));
              }
            }
          }
        });
  }

  private static boolean isEmptyFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return false;
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.allMatch(entry -> String.valueOf(entry.getFileName()).startsWith("."));
    }
  }

  private static <T> T read(Path file, Class<T> type) throws IOException {
    try {
      return JSON.readValue(file.toFile(), type);
    } catch (JacksonException e) {
      throw new IOException(
          file + " is damaged, or from a later release: " + e.getOriginalMessage(), e);
    }
  }
}
