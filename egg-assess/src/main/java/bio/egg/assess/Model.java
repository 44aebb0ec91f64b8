package bio.egg.assess;

import bio.egg.core.Array;
import bio.egg.core.io.Json;
import bio.egg.core.io.ModelFile;
import bio.egg.core.io.ModelFileException;
import bio.egg.core.io.Safetensors;
import bio.egg.graph.Scaling;
import bio.egg.graph.feature.Features;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A trained network with all that it needs to score: the content of a model file. It is immutable,
 * and belongs to no engine; {@link Egg} puts it on one.
 */
public final class Model {
  private static final String KIND = "network";
  private static final String BUNDLED = "default.safetensors";

  private final ModelFile file;
  private final Description description;
  private final Features features;
  private final Scaling scaling;
  private final List<Model> partners;

  /** The part of a model that is stored as JSON. */
  record Description(
      Recipe recipe,
      Embeddings embeddings,
      Map<Score, Calibration> calibrations,
      Provenance provenance) {}

  private Model(ModelFile file) {
    this.file = file;
    description = Json.read(file.text("description"), Description.class);
    features = Features.of(description.recipe.features()).withTables(file, "features.");
    scaling = Scaling.of(file, "scaling.");
    partners =
        IntStream.iterate(
                1,
                number -> file.metadata().containsKey(partnerPrefix(number)),
                number -> number + 1)
            .mapToObj(number -> partner(file, partnerPrefix(number)))
            .toList();
  }

  private static String partnerPrefix(int number) {
    return "partner." + number + ".";
  }

  /** A partner shares the first network's fitted tables. */
  private static Model partner(ModelFile file, String prefix) {
    return new Model(
        new ModelFile(KIND, Map.of("description", file.text(prefix)), file.arraysUnder(prefix))
            .withArrays("features.", file.arraysUnder("features.")));
  }

  /**
   * Returns a model whose estimates, and the ends of their intervals, are the means of those of
   * several. Its recipe, provenance and embeddings are the first one's.
   *
   * @throws IllegalArgumentException unless they have the same features, fitted tables and scores
   */
  public static Model ensemble(List<Model> members) {
    Model first = members.get(0);
    Map<String, String> metadata = new HashMap<>(first.file.metadata());
    Map<String, Array> arrays = new HashMap<>(first.file.arrays());
    for (int number = 0; number < members.size(); number++) {
      Model member = members.get(number);
      if (!member.partners.isEmpty()
          || !member.features.fingerprint().equals(first.features.fingerprint())
          || !member.recipe().scores().equals(first.recipe().scores())) {
        throw new IllegalArgumentException(
            "model "
                + (number + 1)
                + " is an ensemble already, or has other scores, features or natives than the first");
      }
      String prefix = partnerPrefix(number);
      if (number > 0) {
        metadata.put(prefix, member.file.text("description"));
        member
            .file
            .arrays()
            .forEach(
                (name, array) -> {
                  if (!name.startsWith("features.")) {
                    arrays.put(prefix + name, array);
                  }
                });
      }
    }
    return new Model(new ModelFile(KIND, metadata, arrays));
  }

  /** Returns the other members of an ensemble; none for a single network. */
  public List<Model> partners() {
    return partners;
  }

  static Model of(
      Description description,
      Features features,
      Scaling scaling,
      Map<String, Array> backbone,
      Map<Score, Map<String, Array>> energies) {
    ModelFile file =
        new ModelFile(KIND, Map.of("description", Json.write(description)), Map.of())
            .withArrays("features.", features.tables())
            .withArrays("scaling.", scaling.toArrays())
            .withArrays("backbone.", backbone);
    for (Map.Entry<Score, Map<String, Array>> energy : energies.entrySet()) {
      file = file.withArrays(energyPrefix(energy.getKey()), energy.getValue());
    }
    return new Model(file);
  }

  private static String energyPrefix(Score score) {
    return "energy." + score.column() + ".";
  }

  /** Returns the model that comes with the library. */
  public static Model bundled() {
    try (InputStream in =
        Objects.requireNonNull(
            Model.class.getResourceAsStream(BUNDLED), "the jar lacks its model")) {
      return read(Safetensors.of(BUNDLED, in.readAllBytes()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Reads a model file.
   *
   * @throws ModelFileException if it is damaged, of another kind, or from a later release
   */
  public static Model read(Path file) throws IOException {
    try (Safetensors content = Safetensors.open(file)) {
      return read(content);
    }
  }

  private static Model read(Safetensors content) throws IOException {
    try {
      return new Model(ModelFile.read(content, KIND));
    } catch (IllegalArgumentException e) {
      throw new ModelFileException(
          ModelFileException.Reason.FOREIGN,
          content.name(),
          "this release cannot use it: " + e.getMessage());
    }
  }

  /** Writes a model file, atomically. */
  public void write(Path destination) throws IOException {
    file.write(destination);
  }

  /** Returns how it was made. */
  public Recipe recipe() {
    return description.recipe;
  }

  /** Returns what it was made from, and how it did in validation. */
  public Provenance provenance() {
    return description.provenance;
  }

  /** Returns its features, with their fitted tables. */
  public Features features() {
    return features;
  }

  /** Returns the checksum of its content, which identifies it. */
  public String checksum() {
    return file.checksum();
  }

  /** Returns how many numbers its networks hold. */
  public int weightCount() {
    return Stream.of("backbone.", "energy.")
        .flatMap(prefix -> file.arraysUnder(prefix).values().stream())
        .mapToInt(Array::size)
        .sum();
  }

  Description description() {
    return description;
  }

  Scaling scaling() {
    return scaling;
  }

  Map<String, Array> backboneWeights() {
    return file.arraysUnder("backbone.");
  }

  Map<String, Array> energyWeights(Score score) {
    return file.arraysUnder(energyPrefix(score));
  }
}
