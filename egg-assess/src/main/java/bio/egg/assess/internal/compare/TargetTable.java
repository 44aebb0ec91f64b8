package bio.egg.assess.internal.compare;

import bio.egg.assess.batch.Input;
import bio.egg.assess.table.Table;
import bio.egg.assess.table.TableException;
import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/**
 * A table of {@code model}, {@code reference} and perhaps {@code target}. A model is named by its
 * path, by that of a folder or archive that holds it, or by its file's name.
 */
final class TargetTable implements Targets {
  private final Path file;
  private final Map<Path, Target> byPath = new HashMap<>();
  private final Map<String, Target> byName = new HashMap<>();

  TargetTable(Path file) throws IOException {
    this.file = file;
    Table table = Table.read(file, "model|file", "reference");
    String column = table.has("model") ? "model" : "file";
    for (Table.Line line : table.lines()) {
      if (line.optionalText("reference").isPresent()) {
        Path reference = locate(line, "reference");
        Target target =
            new Target(
                normal(line.optionalText("target").orElse(Input.stem(reference))), reference);
        Target earlier = byPath.put(locate(line, column).toAbsolutePath().normalize(), target);
        if (earlier != null && !earlier.equals(target)) {
          throw line.error("a second reference for " + line.text(column));
        }
        byName.put(normal(line.text(column)), target);
      }
    }
  }

  /** A path starts at the table's folder or, if nothing is there, at the working folder. */
  private static Path locate(Table.Line line, String column) throws TableException {
    Path beside = line.path(column);
    Path typed = Path.of(line.text(column).replace('\\', '/'));
    return !Files.exists(beside) && Files.exists(typed) ? typed : beside;
  }

  private static String normal(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }

  @Override
  public Target of(String model) throws InputException {
    Stream<Target> byPlace =
        Stream.iterate(
                Path.of(model).toAbsolutePath().normalize(), Objects::nonNull, Path::getParent)
            .map(byPath::get);
    Stream<Target> named =
        Stream.of(model, FilenameUtils.getName(model), Input.stem(model))
            .map(name -> byName.get(normal(name)));
    return Stream.concat(byPlace, named)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow(
            () -> new InputException(Status.NO_REFERENCE, file + " has no reference for it"));
  }

  @Override
  public List<Target> all() {
    return byPath.values().stream()
        .distinct()
        .sorted(Comparator.comparing(Target::reference))
        .toList();
  }
}
