package bio.egg.piscore.internal.svm;

import bio.egg.core.Engine;
import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.internal.io.Safetensors;
import bio.egg.core.internal.tensor.Array;
import bio.egg.piscore.features.Feature;
import bio.egg.piscore.features.FeatureValues;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * What PI-score has learned: a calibrated classifier that needs no alignment, and as a rule a
 * second one that reads conservation too. Immutable.
 */
public final class PiModel {
  /** The names of the bundled models: ours, and the paper's two. */
  public static final List<String> BUNDLED = List.of("default", "a", "b");

  private static final String KIND = "pi-score";
  private static final String PLAIN = "plain.";
  private static final String CONSERVED = "conserved.";
  private static final String NOTES = "notes.";
  private static final int CALIBRATION_FOLDS = 3;

  /** Conservation is learned only if each class has this many examples with it. */
  private static final int LEAST_WITH_CONSERVATION = 50;

  /** The decision value, and the probability that it stands for. */
  public record Verdict(double value, double probability) {}

  private record Variant(Classifier classifier, Calibration calibration) {}

  /** By prefix in the file. */
  private final Map<String, Variant> variants;

  private final Map<String, String> notes;

  private PiModel(Map<String, Variant> variants, Map<String, String> notes) {
    this.variants = variants;
    this.notes = Map.copyOf(notes);
  }

  /**
   * Trains and calibrates a model.
   *
   * @param notes what to record with it, such as its data and its accuracy
   */
  public static PiModel train(
      Engine engine, SvmRecipe recipe, List<SvmExample> examples, Map<String, String> notes) {
    Map<String, Variant> variants = new HashMap<>();
    variants.put(PLAIN, variant(engine, recipe.withoutConservation(), examples));
    Map<Boolean, Long> aligned =
        examples.stream()
            .filter(example -> example.features().has(Feature.CONSERVED))
            .collect(Collectors.partitioningBy(SvmExample::positive, Collectors.counting()));
    if (recipe.features().contains(Feature.CONSERVED)
        && Collections.min(aligned.values()) >= LEAST_WITH_CONSERVATION) {
      variants.put(CONSERVED, variant(engine, recipe, examples));
    }
    Map<String, String> all = new HashMap<>(notes);
    all.put("recipe", recipe.toString());
    all.put("examples", String.valueOf(examples.size()));
    return new PiModel(variants, all);
  }

  private static Variant variant(Engine engine, SvmRecipe recipe, List<SvmExample> examples) {
    FamilySplit families = new FamilySplit(examples.stream().map(SvmExample::family).toList());
    if (families.size() < CALIBRATION_FOLDS) {
      throw new IllegalArgumentException(
          "calibration needs examples of " + CALIBRATION_FOLDS + " families or more");
    }
    List<SvmExample> heldOut = new ArrayList<>();
    DoubleStream.Builder scores = DoubleStream.builder();
    for (int fold = 0; fold < CALIBRATION_FOLDS; fold++) {
      BitSet held = families.fold(fold, CALIBRATION_FOLDS);
      List<SvmExample> test = held.stream().mapToObj(examples::get).toList();
      List<SvmExample> training =
          IntStream.range(0, examples.size())
              .filter(i -> !held.get(i))
              .mapToObj(examples::get)
              .toList();
      heldOut.addAll(test);
      DoubleStream.of(
              Classifier.train(engine, recipe, training)
                  .score(engine, test.stream().map(SvmExample::features).toList()))
          .forEach(scores);
    }
    return new Variant(
        Classifier.train(engine, recipe, examples),
        Calibration.fit(heldOut, scores.build().toArray()));
  }

  /** One of the {@link #BUNDLED} models. */
  public static PiModel bundled(String name) {
    try (InputStream in = PiModel.class.getResourceAsStream(name + ".safetensors")) {
      if (in == null) {
        throw new IllegalArgumentException(
            "no bundled model is named " + name + "; there are " + BUNDLED);
      }
      return read(ModelFile.read(Safetensors.of(name, in.readAllBytes()), KIND));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads a model file. */
  public static PiModel read(Path file) throws IOException {
    return read(ModelFile.read(file, KIND));
  }

  private static PiModel read(ModelFile file) {
    Map<String, Variant> variants = new HashMap<>();
    for (String prefix :
        file.arraysUnder(CONSERVED).isEmpty() ? List.of(PLAIN) : List.of(PLAIN, CONSERVED)) {
      float[] line = file.array(prefix + "calibration").floats();
      variants.put(
          prefix, new Variant(Classifier.read(file, prefix), new Calibration(line[0], line[1])));
    }
    return new PiModel(
        variants,
        file.metadata().keySet().stream()
            .filter(key -> key.startsWith(NOTES))
            .collect(Collectors.toMap(key -> key.substring(NOTES.length()), file::text)));
  }

  /** Writes a model file, atomically. */
  public void write(Path file) throws IOException {
    Map<String, String> metadata = new HashMap<>();
    Map<String, Array> arrays = new HashMap<>();
    notes.forEach((key, note) -> metadata.put(NOTES + key, note));
    variants.forEach(
        (prefix, variant) -> {
          variant.classifier().store(prefix, metadata, arrays);
          arrays.put(
              prefix + "calibration",
              Array.of(
                  new float[] {variant.calibration().slope(), variant.calibration().offset()}));
        });
    new ModelFile(KIND, metadata, arrays).write(file);
  }

  /** How it was made. */
  public Map<String, String> notes() {
    return notes;
  }

  /** Scores an interface, with conservation if both it and the model have that. */
  public Verdict score(Engine engine, FeatureValues features) {
    boolean conserved = variants.containsKey(CONSERVED) && features.has(Feature.CONSERVED);
    Variant variant = Objects.requireNonNull(variants.get(conserved ? CONSERVED : PLAIN));
    double value = variant.classifier().score(engine, List.of(features))[0];
    return new Verdict(value, variant.calibration().probability(value));
  }
}
