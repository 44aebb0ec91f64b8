package bio.egg.graph.feature;

import bio.egg.core.Engine;
import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.internal.io.Safetensors;
import bio.egg.core.internal.tensor.Array;
import bio.egg.core.train.Trainer;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.energy.Potential;
import bio.egg.structure.internal.energy.Potentials;
import bio.egg.structure.internal.secondary.LocalStructure;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BinaryOperator;

/**
 * What the paper's features learn from experimental structures: the statistical potentials, and the
 * network that predicts secondary structure and exposure. Immutable.
 */
public final class Statistics {
  private static final String KIND = "statistics";
  private static final String POTENTIALS = "potentials.";
  private static final String NETWORK = "network.";

  /** Collects experimental structures. Threads may add them in any order, to the same result. */
  public static final class Fitter {
    private final Potentials.Fitter potentials = new Potentials.Fitter();
    private final Map<String, SequenceNetwork.States> chains = new ConcurrentSkipListMap<>();

    /** Starts with no structures. */
    public Fitter() {}

    /** Adds a structure. The network learns from one chain of each sequence. */
    public void add(Structure structure) {
      ResidueGraph.checkDensity(structure);
      LocalStructure local = LocalStructure.of(structure);
      potentials.add(local);
      for (int chain = 0; chain < structure.chainCount(); chain++) {
        chains.merge(
            structure.sequence(chain),
            SequenceNetwork.States.of(local, chain),
            BinaryOperator.minBy(
                Comparator.comparingInt(s -> (s.secondary() + s.exposure()).hashCode())));
      }
    }

    /** Fits the potentials and trains the network. */
    public Statistics fit(Engine engine, long seed, Trainer.Listener listener) throws IOException {
      SequenceNetwork network =
          SequenceNetwork.train(List.copyOf(chains.values()), engine, seed, listener);
      return new Statistics(
          new ModelFile(KIND, Map.of("sequences", Integer.toString(chains.size())), Map.of())
              .withArrays(POTENTIALS, toArrays(potentials.fit(), List.of(Potential.values())))
              .withArrays(NETWORK, network.toArrays()));
    }
  }

  private static final class Bundled {
    static final Statistics INSTANCE = load();

    private static Statistics load() {
      String name = "statistics.safetensors";
      try (InputStream in = Objects.requireNonNull(Statistics.class.getResourceAsStream(name));
          Safetensors content = Safetensors.of(name, in.readAllBytes())) {
        return new Statistics(ModelFile.read(content, KIND));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private final ModelFile file;
  private final Potentials potentials;
  private final SequenceNetwork network;

  private Statistics(ModelFile file) {
    this.file = file;
    potentials = potentials(file.arraysUnder(POTENTIALS), List.of(Potential.values()));
    network = new SequenceNetwork(file.arraysUnder(NETWORK));
  }

  /** Returns those that come with the library. */
  public static Statistics bundled() {
    return Bundled.INSTANCE;
  }

  /** Reads what {@link #write} wrote. */
  public static Statistics read(Path path) throws IOException {
    return new Statistics(ModelFile.read(path, KIND));
  }

  /** Writes a file atomically. */
  public void write(Path path) throws IOException {
    file.write(path);
  }

  /** Returns the potentials. */
  public Potentials potentials() {
    return potentials;
  }

  /** Returns the network. */
  public SequenceNetwork network() {
    return network;
  }

  static Map<String, Array> toArrays(Potentials potentials, List<Potential> chosen) {
    Map<String, Array> arrays = new TreeMap<>();
    potentials
        .tables()
        .forEach(
            (potential, table) -> {
              if (chosen.contains(potential)) {
                arrays.put(potential.key(), Array.of(table));
              }
            });
    return arrays;
  }

  static Potentials potentials(Map<String, Array> arrays, List<Potential> chosen) {
    Map<Potential, float[]> tables = new EnumMap<>(Potential.class);
    for (Potential potential : chosen) {
      Array table = arrays.get(potential.key());
      if (table == null) {
        throw new IllegalArgumentException("the table '" + potential.key() + "' is missing");
      }
      tables.put(potential, table.floats());
    }
    return Potentials.of(tables);
  }
}
