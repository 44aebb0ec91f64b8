package bio.egg.spark;

import bio.egg.assess.Egg;
import bio.egg.assess.Model;
import bio.egg.assess.batch.Batch;
import bio.egg.assess.internal.interfaces.PiScoreJob;
import bio.egg.assess.internal.jobs.ScoreJob;
import bio.egg.assess.table.Row;
import bio.egg.core.Engine;
import bio.egg.piscore.PiScorer;
import bio.egg.structure.Sides;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is broadcast: a model's bytes and the options. Each executor loads the model once. */
final class Scorer implements Serializable {
  private static final long serialVersionUID = 1;

  /** A model file of EGG's, or null for PI-score. */
  private final byte @Nullable [] model;

  private final boolean structureOnly;
  private final @Nullable String sides;
  private transient @Nullable Egg egg;
  private transient @Nullable Job job;

  /** The command's job for one file. */
  record Job(List<String> columns, Batch.Task<List<Row>> task) {}

  private Scorer(byte @Nullable [] model, boolean structureOnly, @Nullable String sides) {
    this.model = model;
    this.structureOnly = structureOnly;
    this.sides = sides;
  }

  /** Takes an {@link Egg}'s model and options. Its engine stays behind. */
  static Scorer of(Egg egg) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    egg.model().write(bytes);
    return new Scorer(
        bytes.toByteArray(),
        !egg.readsConfidences(),
        egg.sides().map(Object::toString).orElse(null));
  }

  static Scorer ofInterfaces() {
    return new Scorer(null, /* structureOnly= */ true, null);
  }

  /** Spark gives each task one core, so the engine gets one thread. */
  synchronized Egg egg() throws IOException {
    if (egg == null) {
      Egg loaded =
          Egg.of(
              Model.read(new ByteArrayInputStream(Objects.requireNonNull(model)), "the model"),
              Engine.java(1));
      loaded = sides == null ? loaded : loaded.between(Sides.Rule.parse(sides));
      egg = structureOnly ? loaded.structureOnly() : loaded;
    }
    return egg;
  }

  synchronized Job job() throws IOException {
    if (job == null && model == null) {
      PiScoreJob interfaces = new PiScoreJob(PiScorer.load(), null, null);
      job = new Job(interfaces.columns(), interfaces.task());
    } else if (job == null) {
      ScoreJob models = new ScoreJob(egg(), ScoreJob.Per.MODEL);
      job = new Job(models.columns(), models.task());
    }
    return job;
  }

  boolean readsConfidences() {
    return !structureOnly;
  }
}
