package bio.egg.train;

import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Input;
import bio.egg.assess.internal.network.Ensemble;
import bio.egg.assess.internal.network.LocalLabels;
import bio.egg.core.Engine;
import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.internal.io.Sha256;
import bio.egg.graph.Graph;
import bio.egg.graph.feature.Features;
import bio.egg.graph.feature.ResidueGraph;
import bio.egg.structure.InputException;
import bio.egg.structure.Prediction;
import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.Structures;
import bio.egg.structure.UnscorableException;
import bio.egg.structure.compare.Reference;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each example's graph in a file, so that it is computed once and a data set may be larger
 * than memory. Files are named by the content that they come from, so that none is ever stale.
 */
final class GraphCache {
  private static final String KIND = "graph";
  private static final Engine ONE_THREAD = Engine.java(1);

  private final Path folder;
  private final Features features;
  private final boolean withLocalLabels;
  private final Map<Example, Path> files = new ConcurrentHashMap<>();
  private Map.@Nullable Entry<Path, Reference> latest;

  GraphCache(Path cache, Features features, boolean withLocalLabels) {
    folder = cache.resolve(features.fingerprint());
    this.features = features;
    this.withLocalLabels = withLocalLabels;
  }

  /** Returns the features fitted on those natives that can be read. */
  static Features fitted(Path cache, Features features, List<Example> natives) throws IOException {
    List<Path> readable = natives.stream().map(Example::file).filter(Files::isRegularFile).toList();
    Path file =
        cache.resolve("tables-" + features.fingerprint() + "-" + digest(readable) + ".safetensors");
    if (!Files.exists(file)) {
      Features fitted =
          features.fit(() -> readable.stream().flatMap(GraphCache::readOrSkip).iterator());
      if (readable.isEmpty() && !fitted.tables().equals(features.tables())) {
        throw new InputException(
            Status.INVALID,
            "these features are fitted on experimental structures, and the training families have none; give natives");
      }
      new ModelFile("tables", Map.of(), fitted.tables()).write(file);
    }
    return features.withTables(ModelFile.read(file, "tables"), "");
  }

  private static Stream<Structure> readOrSkip(Path file) {
    try {
      Structure structure = Structures.read(file);
      ResidueGraph.checkDensity(structure);
      return Stream.of(structure);
    } catch (StructureException | UnscorableException reportedWhenItsGraphIsMade) {
      return Stream.empty();
    }
  }

  private static String digest(List<Path> files) throws IOException {
    return HexFormat.of().formatHex(Sha256.of(files), 0, 12);
  }

  /** Makes the missing graphs, and returns the examples that have one. The others are logged. */
  List<Example> fill(List<Example> examples, int threads, Runnable afterEach) throws IOException {
    Map<Path, List<Example>> byFile =
        examples.stream()
            .collect(Collectors.groupingBy(Example::file, LinkedHashMap::new, Collectors.toList()));
    new Batch(byFile.keySet().stream().map(Input::of).toList(), threads, afterEach)
        .run(
            file -> {
              for (Example example : byFile.getOrDefault(file, List.of())) {
                files.put(example, make(example));
              }
              return file;
            },
            (input, file) -> {});
    return examples.stream().filter(files::containsKey).toList();
  }

  private Path make(Example example) throws IOException {
    Path reference = withLocalLabels ? example.reference() : null;
    Path file =
        folder.resolve(
            digest(reference == null ? List.of(example.file()) : List.of(example.file(), reference))
                + ".safetensors");
    if (!Files.exists(file)) {
      Structure structure = Structures.read(example.file());
      Graph graph =
          Ensemble.graph(
              features,
              new Prediction(example.file().toString(), 1, example.file(), structure),
              ONE_THREAD);
      LocalLabels labels =
          reference == null
              ? LocalLabels.unknown(graph)
              : LocalLabels.of(structure, graph, reference(reference));
      new ModelFile(KIND, Map.of(), graph.toArrays())
          .withArrays(
              "labels.", Map.of("residues", labels.residues(), "contacts", labels.contacts()))
          .write(file);
    }
    return file;
  }

  /** Tables list a target's models together, and a reference keeps what they share. */
  private synchronized Reference reference(Path file) throws StructureException {
    if (latest == null || !latest.getKey().equals(file)) {
      latest = Map.entry(file, Reference.of(Structures.read(file)));
    }
    return latest.getValue();
  }

  Sample load(Example example) {
    try {
      ModelFile file = ModelFile.read(Objects.requireNonNull(files.get(example)), KIND);
      return new Sample(
          Graph.of(file),
          new LocalLabels(file.array("labels.residues"), file.array("labels.contacts")));
    } catch (IOException e) {
      throw new UncheckedIOException(
          new IOException(e.getMessage() + "; delete it, and it will be made again", e));
    }
  }

  /** Returns a hash of the examples' graphs, labels and order. */
  String digestOf(List<Example> examples) {
    MessageDigest digest = Sha256.start();
    digest.update(features.fingerprint().getBytes(StandardCharsets.UTF_8));
    for (Example example : examples) {
      digest.update(
          (Objects.requireNonNull(files.get(example)).getFileName()
                  + " "
                  + new TreeMap<>(example.scores()))
              .getBytes(StandardCharsets.UTF_8));
    }
    return HexFormat.of().formatHex(digest.digest(), 0, 12);
  }
}
