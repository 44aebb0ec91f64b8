package bio.egg.cli;

import bio.egg.assess.batch.Input;
import bio.egg.core.Engine;
import bio.egg.graph.esm.Esm;
import bio.egg.graph.feature.Resources;
import bio.egg.graph.feature.Statistics;
import bio.egg.graph.feature.paper.Profiles;
import bio.egg.graph.feature.paper.PsipredFiles;
import bio.egg.graph.feature.paper.RosettaFiles;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The inputs that some feature blocks need besides the structure. */
final class ResourceOptions {
  @Option(
      names = "--profiles",
      paramLabel = "PATH",
      description = "PSSMs or alignments, a file or a folder, for the block 'profile'. Repeatable.")
  private List<Path> profiles = new ArrayList<>();

  @Option(
      names = "--psipred",
      paramLabel = "PATH",
      description = "PSIPRED's predictions, for the block 'psipred'. Repeatable.")
  private List<Path> psipred = new ArrayList<>();

  @Option(
      names = "--rosetta",
      paramLabel = "PATH",
      description = "The models as Rosetta scored them, for the block 'rosetta'. Repeatable.")
  private List<Path> rosetta = new ArrayList<>();

  @Option(
      names = "--esm",
      paramLabel = "DIR",
      description = "A Hugging Face checkpoint of ESM-2, for the block 'esm'.")
  private @Nullable Path esm;

  /** Reads the inputs, which must be just those that the named blocks need. */
  Resources load(List<String> blocks, Engine engine) throws IOException {
    check(blocks, "profile", "--profiles", !profiles.isEmpty());
    check(blocks, "psipred", "--psipred", !psipred.isEmpty());
    check(blocks, "rosetta", "--rosetta", !rosetta.isEmpty());
    check(blocks, "esm", "--esm", esm != null);
    Resources resources = Resources.NONE;
    if (!profiles.isEmpty()) {
      resources = resources.with(Profiles.class, Profiles.read(profiles));
    }
    if (!psipred.isEmpty()) {
      resources = resources.with(PsipredFiles.class, PsipredFiles.read(psipred));
    }
    if (!rosetta.isEmpty()) {
      List<Input> files = Input.find(rosetta.stream().map(Path::toString).toList());
      resources =
          resources.with(
              RosettaFiles.class, new RosettaFiles(files.stream().map(Input::path).toList()));
    }
    return esm == null ? resources : resources.with(Esm.class, Esm.load(engine, esm));
  }

  private static void check(List<String> blocks, String block, String option, boolean given) {
    if (blocks.contains(block) != given) {
      throw new UsageException(
          given
              ? option + " is for the feature block '" + block + "', but the blocks are " + blocks
              : "the feature block '" + block + "' needs " + option);
    }
  }

  /** The files that {@link #load} may read, and those others that are not null. */
  Path[] filesAnd(@Nullable Path... others) throws IOException {
    List<Path> files = new ArrayList<>(Stream.of(others).filter(Objects::nonNull).toList());
    for (List<Path> paths : List.of(profiles, psipred, rosetta, Stream.ofNullable(esm).toList())) {
      for (Path path : paths) {
        try (Stream<Path> below = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
          files.addAll(below.toList());
        }
      }
    }
    return files.toArray(Path[]::new);
  }

  /** {@code --statistics}, for commands that make new features. A saved model has its own. */
  static final class StatisticsOption {
    @Option(
        names = "--statistics",
        paramLabel = "FILE",
        description = "Potentials from 'egg fit', instead of the bundled ones.")
    private @Nullable Path file;

    Resources addTo(Resources resources) throws IOException {
      return file == null ? resources : resources.with(Statistics.class, Statistics.read(file));
    }

    @Nullable Path file() {
      return file;
    }
  }
}
