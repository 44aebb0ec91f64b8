package bio.egg.spark;

import bio.egg.assess.Egg;
import bio.egg.assess.Model;
import bio.egg.assess.batch.Batch;
import bio.egg.assess.internal.interfaces.PiScoreJob;
import bio.egg.assess.internal.jobs.ScoreJob;
import bio.egg.assess.table.Row;
import bio.egg.core.Engine;
import bio.egg.piscore.PiScorer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is broadcast: a kind of job and its model's bytes. Each executor loads the model once. */
final class Scorer implements Serializable {
  private static final long serialVersionUID = 1;

  /** The command's job for one file. */
  record Job(List<String> columns, Batch.Task<List<Row>> task) {}

  /** A model file of EGG's, or null for PI-score. */
  private final byte @Nullable [] model;

  private transient @Nullable Job job;

  private Scorer(byte @Nullable [] model) {
    this.model = model;
  }

  static Scorer of(Model model) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    model.write(bytes);
    return new Scorer(bytes.toByteArray());
  }

  static Scorer ofInterfaces() {
    return new Scorer(null);
  }

  synchronized Job job() throws IOException {
    if (job == null) {
      job = model == null ? interfaceJob() : modelJob(model);
    }
    return job;
  }

  private static Job interfaceJob() {
    PiScoreJob job = new PiScoreJob(PiScorer.load(), null, null);
    return new Job(job.columns(), job.task());
  }

  /** Spark gives each task one core, so the engine gets one thread. */
  private static Job modelJob(byte[] model) throws IOException {
    ScoreJob job =
        new ScoreJob(
            Egg.of(Model.read(new ByteArrayInputStream(model), "the model"), Engine.java(1)),
            ScoreJob.Per.MODEL);
    return new Job(job.columns(), job.task());
  }
}
