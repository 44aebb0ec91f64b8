package bio.egg.assess;

import bio.egg.assess.internal.network.Ensemble;
import bio.egg.core.Engine;
import bio.egg.graph.feature.Resources;
import bio.egg.structure.Prediction;
import bio.egg.structure.Structure;
import bio.egg.structure.UnscorableException;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Estimates the accuracy of models of protein complexes. Immutable, so threads may share it.
 *
 * <pre>{@code
 * Assessment assessment = Egg.load().assess(Structures.read(path));
 * double qs = assessment.qsBest().value();
 * }</pre>
 */
public final class Egg {
  private final Model model;
  private final Ensemble ensemble;

  private Egg(Model model, Engine engine, Resources resources) {
    this.model = model;
    ensemble = new Ensemble(model.members(), engine, resources);
  }

  /** Loads the bundled model on the Java engine. */
  public static Egg load() {
    return of(Model.bundled(), Engine.java());
  }

  /** Loads a model file on the Java engine. */
  public static Egg load(Path modelFile) throws IOException {
    return of(Model.read(modelFile), Engine.java());
  }

  /** Puts a model on an engine, where it stays until the engine is closed. */
  public static Egg of(Model model, Engine engine) {
    return of(model, engine, Resources.NONE);
  }

  /** As {@link #of(Model, Engine)}, for a model whose features need more than the structure. */
  public static Egg of(Model model, Engine engine, Resources resources) {
    return new Egg(model, engine, resources);
  }

  /** Returns the model. */
  public Model model() {
    return model;
  }

  /**
   * Assesses a model of a complex. Chains that do not touch get a QS-best of 0.
   *
   * @throws UnscorableException if there is only one chain, or the atoms lie on top of each other
   */
  public Assessment assess(Structure structure) {
    return assess(Prediction.of(structure));
  }

  /** As {@link #assess(Structure)}, for a model with all that is known of it. */
  public Assessment assess(Prediction prediction) {
    return new Assessment(prediction.structure(), ensemble.run(prediction));
  }

  /** Returns the embeddings that the model's networks give a complex, one after another. */
  public float[] embed(Structure structure) {
    return ensemble.run(Prediction.of(structure)).embedding().floats();
  }
}
