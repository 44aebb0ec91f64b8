package bio.egg.assess;

import bio.egg.assess.internal.network.Member;
import bio.egg.assess.internal.network.Members;
import bio.egg.assess.internal.pool.Combination;
import bio.egg.core.internal.io.Json;
import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.internal.io.ModelFileException;
import bio.egg.core.internal.io.Safetensors;
import bio.egg.structure.compare.Score;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Trained weights: one or more networks of equal standing, whose estimates are averaged, and how
 * those are combined with other evidence. It is the content of a model file. It is immutable and
 * belongs to no engine; {@link Egg} puts it on one.
 */
public final class Model {
  private static final String COMBINATION = "combination";
  private static final String BUNDLED = "default.safetensors";

  private final ModelFile file;
  private final List<Member> members;
  private final Combination combination;

  private Model(ModelFile file) {
    this.file = file;
    members = Members.unpack(file);
    String json = file.metadata().get(COMBINATION);
    combination = json == null ? Combination.NONE : Json.read(json, Combination.class);
  }

  /** Returns the model that comes with the library. */
  public static Model bundled() {
    try (InputStream in =
        Objects.requireNonNull(
            Model.class.getResourceAsStream(BUNDLED), "the jar lacks its model")) {
      return read(in, BUNDLED);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads a model file. The exception says if it is damaged, foreign, or from a later release. */
  public static Model read(Path file) throws IOException {
    try (Safetensors content = Safetensors.open(file)) {
      return read(content);
    }
  }

  /**
   * Reads a model file's bytes, and leaves the stream open.
   *
   * @param name what to call the stream in messages
   */
  public static Model read(InputStream in, String name) throws IOException {
    return read(Safetensors.of(name, in.readAllBytes()));
  }

  private static Model read(Safetensors content) throws IOException {
    try {
      return new Model(ModelFile.read(content, Members.KIND));
    } catch (IllegalArgumentException e) {
      throw new ModelFileException(
          ModelFileException.Reason.FOREIGN,
          content.name(),
          "this release cannot use it: " + e.getMessage());
    }
  }

  /** Returns the model of a network that has just been trained. */
  public static Model of(Member member) {
    return new Model(Members.pack(List.of(member)));
  }

  /**
   * Returns a model with the networks of several, which may read different features. It weighs no
   * other evidence until it has been calibrated.
   *
   * @throws IllegalArgumentException unless they estimate the same scores
   */
  public static Model ensemble(List<Model> models) {
    for (int i = 1; i < models.size(); i++) {
      if (!models.get(i).scores().equals(models.get(0).scores())) {
        throw new IllegalArgumentException(
            "model %d estimates %s, but the first estimates %s"
                .formatted(i + 1, models.get(i).scoreNames(), models.get(0).scoreNames()));
      }
    }
    return new Model(
        Members.pack(models.stream().flatMap(model -> model.members.stream()).toList()));
  }

  private String scoreNames() {
    return scores().stream().map(Score::column).collect(Collectors.joining(" and "));
  }

  /** Writes a model file, atomically. */
  public void write(Path destination) throws IOException {
    file.write(destination);
  }

  /** Writes a model file's bytes, and leaves the stream open. */
  public void write(OutputStream out) throws IOException {
    file.write(out);
  }

  /** Returns how it weighs a predictor's confidences and a pool's agreement. */
  public Combination combination() {
    return combination;
  }

  /** Returns these networks with another combination. */
  public Model withCombination(Combination other) {
    Map<String, String> metadata = new HashMap<>(file.metadata());
    metadata.put(COMBINATION, Json.write(other));
    return new Model(new ModelFile(file.kind(), metadata, file.arrays()));
  }

  /** Returns its networks. */
  public List<Member> members() {
    return members;
  }

  /** Returns the scores that it estimates. */
  public Set<Score> scores() {
    return Collections.unmodifiableSet(EnumSet.copyOf(members.get(0).blueprint().scores()));
  }

  /** Returns whether it gives estimates for interfaces and residues. */
  public boolean hasLocalEstimates() {
    return members.stream().anyMatch(member -> member.blueprint().local());
  }

  /** Returns the names of the feature blocks that any of its networks reads. */
  public List<String> blocks() {
    return members.stream()
        .flatMap(member -> member.features().schema().blocks().stream())
        .distinct()
        .toList();
  }

  /** Returns the checksum of its content, which identifies it. */
  public String checksum() {
    return file.checksum();
  }
}
