package bio.egg.assess;

import bio.egg.assess.internal.evidence.Assessor;
import bio.egg.assess.internal.evidence.Findings;
import bio.egg.assess.internal.network.Ensemble;
import bio.egg.assess.internal.read.PredictionReader;
import bio.egg.core.Engine;
import bio.egg.graph.feature.Resources;
import bio.egg.structure.Confidence;
import bio.egg.structure.Prediction;
import bio.egg.structure.Sides;
import bio.egg.structure.Structure;
import bio.egg.structure.UnscorableException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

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
  private final Engine engine;
  private final Assessor assessor;
  private final boolean structureOnly;

  private Egg(Model model, Engine engine, Assessor assessor, boolean structureOnly) {
    this.model = model;
    this.engine = engine;
    this.assessor = assessor;
    this.structureOnly = structureOnly;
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
    Ensemble ensemble = new Ensemble(model.members(), engine, resources);
    return new Egg(
        model,
        engine,
        new Assessor(ensemble, model.combination().weighings(), null),
        /* structureOnly= */ false);
  }

  /** Returns one that ignores predictors' confidences, and so judges by coordinates alone. */
  public Egg structureOnly() {
    return new Egg(model, engine, assessor, /* structureOnly= */ true);
  }

  /**
   * Returns one whose QS-best and interface estimates are of the interface between two sides, such
   * as an antibody and its antigen. The TM-score stays that of the whole complex.
   */
  public Egg between(Sides.Rule sides) {
    return new Egg(
        model,
        engine,
        new Assessor(assessor.ensemble(), assessor.weighings(), sides),
        structureOnly);
  }

  /** Returns the sides that {@link #between} has set. */
  public Optional<Sides.Rule> sides() {
    return Optional.ofNullable(assessor.sides());
  }

  /** Returns whether it looks at predictors' confidences. */
  public boolean readsConfidences() {
    return !structureOnly;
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

  /** As {@link #assess(Structure)}, weighing the predictor's confidences too. */
  public Assessment assess(Prediction prediction) {
    return new Assessment(findings(prediction));
  }

  Findings findings(Prediction prediction) {
    return assessor.assess(structureOnly ? prediction.withConfidence(Confidence.NONE) : prediction);
  }

  Engine engine() {
    return engine;
  }

  PredictionReader reader() {
    return structureOnly ? PredictionReader.structuresOnly() : PredictionReader.withConfidences();
  }

  /**
   * Assesses a pool's models, weighs their agreement, and orders them. A file that cannot be
   * assessed is logged and left out.
   */
  public Ranking rank(Pool pool) throws IOException {
    return pool.rank(this);
  }

  /** Returns the embeddings that the model's networks give a complex, one after another. */
  public float[] embed(Structure structure) {
    return assessor.ensemble().run(Prediction.of(structure)).embedding().floats();
  }
}
