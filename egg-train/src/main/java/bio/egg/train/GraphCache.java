package bio.egg.train;

import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Input;
import bio.egg.assess.internal.network.Ensemble;
import bio.egg.assess.internal.network.LocalLabels;
import bio.egg.core.Engine;
import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.internal.io.Sha256;
import bio.egg.core.internal.tensor.Array;
import bio.egg.graph.Graph;
import bio.egg.graph.feature.EdgeRule;
import bio.egg.graph.feature.FeatureBlock;
import bio.egg.graph.feature.Features;
import bio.egg.graph.feature.ResidueGraph;
import bio.egg.structure.Prediction;
import bio.egg.structure.StructureException;
import bio.egg.structure.Structures;
import bio.egg.structure.compare.Reference;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each example's graph in files, so that it is computed once and a data set may be larger
 * than memory. The edges, the local labels and each block of features have a folder, named by the
 * code and the tables that fill it, and a file there is named by the content of its structure. So a
 * new block costs only itself, and nothing is ever stale.
 */
final class GraphCache {
  private static final String KIND = "graph";
  private static final String NODES = "nodes";
  private static final String EDGES = "edges";
  private static final Engine ONE_THREAD = Engine.java(1);

  /** An example's files: that of its structure, and that of its structure with its reference. */
  private record Names(String graph, String labels) {}

  private final Features features;
  private final boolean withLocalLabels;
  private final Path edgeFolder;
  private final Path labelFolder;
  private final List<Path> blockFolders;
  private final Map<Example, Names> names = new ConcurrentHashMap<>();
  private final Map<Example, Sample> resident = new ConcurrentHashMap<>();
  private final AtomicLong residentBytes = new AtomicLong();
  private Map.@Nullable Entry<Path, Reference> latest;

  GraphCache(Path cache, Features features, boolean withLocalLabels) {
    this.features = features;
    this.withLocalLabels = withLocalLabels;
    EdgeRule rule = features.schema().edges();
    Path root =
        cache.resolve(
            rule.name().toLowerCase(Locale.ROOT)
                + "-"
                + CodeVersion.of(Structures.class)
                + CodeVersion.of(ResidueGraph.class));
    edgeFolder = root.resolve(EDGES);
    labelFolder = root.resolve("labels-" + CodeVersion.of(LocalLabels.class));
    blockFolders = features.blocks().stream().map(block -> root.resolve(key(rule, block))).toList();
  }

  /** Returns a folder's name that changes with a block's code, tables and resources. */
  static String key(EdgeRule rule, FeatureBlock block) {
    return block.name().replaceAll("[^\\w-]", "_")
        + "-"
        + CodeVersion.of(block.getClass())
        + "-"
        + new Features(rule, List.of(block)).fingerprint();
  }

  static String digest(List<Path> files) throws IOException {
    return HexFormat.of().formatHex(Sha256.of(files), 0, 12);
  }

  Features features() {
    return features;
  }

  /** Makes the missing graphs, and returns the examples that have one. The others are logged. */
  List<Example> fill(List<Example> examples, int threads, Training.Listener listener)
      throws IOException {
    // A target's models follow each other, so that its reference is prepared once.
    Map<Path, List<Example>> byFile =
        examples.stream()
            .sorted(Comparator.comparing(Example::target))
            .collect(Collectors.groupingBy(Example::file, LinkedHashMap::new, Collectors.toList()));
    AtomicLong done = new AtomicLong();
    new Batch(
            byFile.keySet().stream().map(Input::of).toList(),
            threads,
            () -> listener.onProgress("graphs", done.incrementAndGet(), byFile.size()))
        .run(
            file -> {
              for (Example example : byFile.getOrDefault(file, List.of())) {
                names.put(example, make(example));
              }
              return file;
            },
            (input, file) -> {});
    return examples.stream().filter(names::containsKey).toList();
  }

  private Names make(Example example) throws IOException {
    Path file = example.file();
    Path reference = withLocalLabels ? example.reference() : null;
    String own = digest(List.of(file)) + ".safetensors";
    Names found =
        new Names(own, reference == null ? own : digest(List.of(file, reference)) + ".safetensors");
    List<Integer> missing =
        IntStream.range(0, blockFolders.size())
            .filter(block -> !Files.exists(blockFolders.get(block).resolve(own)))
            .boxed()
            .toList();
    Path labels = labelFolder.resolve(found.labels);
    if (missing.isEmpty() && Files.exists(edgeFolder.resolve(own)) && Files.exists(labels)) {
      return found;
    }
    Prediction prediction = prediction(example);
    Features wanted =
        new Features(
            features.schema().edges(), missing.stream().map(features.blocks()::get).toList());
    Graph graph = Ensemble.graph(wanted, prediction, ONE_THREAD);
    int nodeColumn = 0;
    int edgeColumn = 0;
    for (int block : missing) {
      int nodeWidth = features.blocks().get(block).nodeColumns().size();
      int edgeWidth = features.blocks().get(block).edgeColumns().size();
      write(
          blockFolders.get(block).resolve(own),
          Map.of(
              NODES,
              graph.nodeColumns(nodeColumn, nodeWidth),
              EDGES,
              graph.edgeColumns(edgeColumn, edgeWidth)));
      nodeColumn += nodeWidth;
      edgeColumn += edgeWidth;
    }
    write(edgeFolder.resolve(own), graph.withColumns(List.of(), List.of()).toArrays());
    if (!Files.exists(labels)) {
      LocalLabels truth =
          reference == null
              ? LocalLabels.unknown(graph)
              : LocalLabels.of(prediction.structure(), graph, reference(reference));
      write(labels, Map.of("residues", truth.residues(), "contacts", truth.contacts()));
    }
    return found;
  }

  static Prediction prediction(Example example) throws StructureException {
    return new Prediction(
        example.file().toString(), 1, example.file(), Structures.read(example.file()));
  }

  private static void write(Path file, Map<String, Array> arrays) throws IOException {
    new ModelFile(KIND, Map.of(), arrays).write(file);
  }

  private static ModelFile read(Path file) {
    try {
      return ModelFile.read(file, KIND);
    } catch (IOException e) {
      throw new UncheckedIOException(
          new IOException(e.getMessage() + "; delete it, and it will be made again", e));
    }
  }

  private synchronized Reference reference(Path file) throws StructureException {
    if (latest == null || !latest.getKey().equals(file)) {
      latest = Map.entry(file, Reference.of(Structures.read(file).proteinOnly()));
    }
    return latest.getValue();
  }

  /** Keeps samples in memory until they fill half of the heap; the rest are read each time. */
  Sample load(Example example) {
    Sample sample = resident.get(example);
    if (sample == null) {
      Names files = Objects.requireNonNull(names.get(example));
      List<ModelFile> blocks =
          blockFolders.stream().map(folder -> read(folder.resolve(files.graph))).toList();
      ModelFile labels = read(labelFolder.resolve(files.labels));
      sample =
          new Sample(
              Graph.of(read(edgeFolder.resolve(files.graph)))
                  .withColumns(
                      blocks.stream().map(block -> block.array(NODES)).toList(),
                      blocks.stream().map(block -> block.array(EDGES)).toList()),
              new LocalLabels(labels.array("residues"), labels.array("contacts")));
      if (residentBytes.addAndGet(sample.bytes()) < Runtime.getRuntime().maxMemory() / 2) {
        resident.put(example, sample);
      }
    }
    return sample;
  }

  /** Returns a hash of the examples' structures, features, labels and order. */
  String digestOf(List<Example> examples) {
    MessageDigest digest = Sha256.start();
    digest.update(features.fingerprint().getBytes(StandardCharsets.UTF_8));
    for (Example example : examples) {
      digest.update(
          (Objects.requireNonNull(names.get(example)).labels
                  + " "
                  + new TreeMap<>(example.scores()))
              .getBytes(StandardCharsets.UTF_8));
    }
    return HexFormat.of().formatHex(digest.digest(), 0, 12);
  }
}
