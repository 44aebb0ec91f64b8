package bio.egg.assess.internal.jobs;

import bio.egg.assess.batch.Input;
import bio.egg.assess.table.Table;
import bio.egg.assess.table.TableException;
import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** A user's table of which models belong to which target. */
public final class DeclaredTargets {
  private final Path file;
  private final Map<String, String> targets = new HashMap<>();

  /** Reads a table with the columns {@code model} or {@code file}, and {@code target}. */
  public DeclaredTargets(Path file) throws IOException {
    this.file = file;
    Table table = Table.read(file, "model|file", "target");
    String column = table.has("model") ? "model" : "file";
    for (Table.Line line : table.lines()) {
      String target = line.optionalText("target").map(DeclaredTargets::normal).orElse(null);
      for (String key :
          target == null
              ? List.<String>of()
              : List.of(normal(line.text(column)), absolute(line.path(column)))) {
        if (!targets.computeIfAbsent(key, model -> target).equals(target)) {
          throw line.error(
              line.text(column) + " is listed before, under the target " + targets.get(key));
        }
      }
    }
  }

  private static String normal(String text) {
    return Normalizer.normalize(text.replace('\\', '/'), Normalizer.Form.NFC);
  }

  private static String absolute(Path path) {
    return normal(path.toAbsolutePath().normalize().toString());
  }

  /**
   * Returns a model's target, or null. The table may give its path, its file's name, or that
   * without extensions.
   */
  public @Nullable String of(String model) {
    return Stream.of(
            normal(model),
            absolute(Path.of(model)),
            normal(FilenameUtils.getName(model)),
            normal(Input.stem(model)))
        .map(targets::get)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** Refuses a table that lists none of the inputs, which would pass for one that was obeyed. */
  public DeclaredTargets checkedAgainst(List<Input> inputs) throws TableException {
    if (inputs.stream().allMatch(input -> of(input.name()) == null)) {
      throw new TableException(
          file, "it lists none of the models, such as " + inputs.get(0).name());
    }
    return this;
  }
}
