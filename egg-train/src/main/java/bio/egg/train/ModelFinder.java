package bio.egg.train;

import bio.egg.assess.batch.Input;
import bio.egg.assess.table.Table;
import bio.egg.assess.table.TableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the file that a row of a label table names. */
final class ModelFinder {
  private final @Nullable Path folder;
  private final Map<String, Set<Path>> byName = new HashMap<>();

  ModelFinder(@Nullable Path folder) throws IOException {
    this.folder = folder;
    if (folder != null) {
      for (Input input : Input.find(List.of(folder.toString()))) {
        for (String name :
            List.of(String.valueOf(input.path().getFileName()), Input.stem(input.path()))) {
          byName.computeIfAbsent(name, key -> new TreeSet<>()).add(input.path());
        }
      }
    }
  }

  /** Returns the file, or where it should have been, so that reading it reports the loss. */
  Path find(Table.Line line, String column) throws TableException {
    Path beside = path(line, column);
    if (folder == null) {
      return beside;
    }
    Path inside = folder.resolve(line.text(column));
    Set<Path> named = byName.getOrDefault(line.text(column), Set.of());
    if (Files.isRegularFile(inside)) {
      return inside;
    }
    if (named.size() > 1) {
      throw line.error("'" + line.text(column) + "' could be any of " + named);
    }
    return named.isEmpty() ? beside : named.iterator().next();
  }

  /** Returns a path relative to the table or, as egg compare writes it, to the working folder. */
  static Path path(Table.Line line, String column) throws TableException {
    Path beside = line.path(column);
    Path typed = Path.of(line.text(column));
    return !Files.exists(beside) && Files.isRegularFile(typed) ? typed : beside;
  }
}
