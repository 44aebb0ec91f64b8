package bio.egg.assess.internal.compare;

import bio.egg.assess.batch.Input;
import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A folder of references, each of which serves the models whose path has its name as a word. */
final class TargetFolder implements Targets {
  private static final Pattern NOT_A_WORD = Pattern.compile("[^\\p{L}\\p{N}]+");
  private static final Pattern PDB_ID = Pattern.compile("[1-9][a-z0-9]{3}");

  private final Path folder;
  private final List<Target> targets = new ArrayList<>();
  private final Map<List<String>, List<Target>> byName = new HashMap<>();

  /** Lets {@code 7adt-assembly1.cif} serve {@code 7adt}, where no whole name fits. */
  private final Map<List<String>, List<Target>> byPdbId = new HashMap<>();

  TargetFolder(Path folder) throws IOException {
    this.folder = folder;
    for (Input input : Input.find(List.of(folder.toString()))) {
      if (Files.isDirectory(input.file())) {
        throw new InputException(
            Status.EMPTY_FOLDER, folder + ": no structure files in this folder of references");
      }
      Target target = new Target(Input.stem(input.file()), input.file());
      List<String> words = words(target.name());
      targets.add(target);
      byName.computeIfAbsent(words, unused -> new ArrayList<>()).add(target);
      words.stream()
          .filter(PDB_ID.asMatchPredicate())
          .findFirst()
          .ifPresent(
              id -> byPdbId.computeIfAbsent(List.of(id), unused -> new ArrayList<>()).add(target));
    }
  }

  private static List<String> words(String name) {
    return NOT_A_WORD
        .splitAsStream(Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT))
        .filter(word -> !word.isEmpty())
        .toList();
  }

  /** The part of the path that is nearest to the file decides. */
  @Override
  public Target of(String model) throws InputException {
    for (Map<List<String>, List<Target>> names : List.of(byName, byPdbId)) {
      for (Path path = Path.of(model).toAbsolutePath().normalize();
          path.getFileName() != null;
          path = Objects.requireNonNull(path.getParent())) {
        List<Target> found = named(words(path.getFileName().toString()), names);
        if (found.size() == 1) {
          return found.get(0);
        } else if (found.size() > 1) {
          throw new InputException(
              Status.NO_REFERENCE,
              "its reference could be "
                  + found.stream()
                      .map(target -> target.reference().toString())
                      .collect(Collectors.joining(" or "))
                  + "; give --references a table of model and reference");
        }
      }
    }
    throw new InputException(
        Status.NO_REFERENCE, "no file in " + folder + " is named like a word of its path");
  }

  /** The targets whose names are runs of these words, but not within a longer name. */
  private static List<Target> named(List<String> words, Map<List<String>, List<Target>> names) {
    Set<Target> found = new LinkedHashSet<>();
    int covered = 0;
    for (int start = 0; start < words.size(); start++) {
      for (int end = words.size(); end > Math.max(start, covered); end--) {
        List<Target> targets = names.get(words.subList(start, end));
        if (targets != null) {
          found.addAll(targets);
          covered = end;
        }
      }
    }
    return List.copyOf(found);
  }

  @Override
  public List<Target> all() {
    return targets;
  }
}
