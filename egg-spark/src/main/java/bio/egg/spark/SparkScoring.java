package bio.egg.spark;

import bio.egg.assess.Egg;
import bio.egg.assess.Model;
import bio.egg.assess.Screen;
import bio.egg.assess.batch.Failure;
import bio.egg.assess.internal.jobs.RankTable;
import bio.egg.assess.internal.pool.Candidate;
import bio.egg.assess.internal.read.Result;
import bio.egg.core.Engine;
import bio.egg.core.internal.io.Json;
import bio.egg.structure.Status;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * Turns a data set of paths on any Hadoop file system into the tables of {@code egg score}, {@code
 * egg rank} and {@code egg piscore}. A file that is no good gets a row with its status. A fault of
 * the file system fails the task, so that Spark tries it again.
 */
public final class SparkScoring {
  private static final Set<String> TEXTS =
      Set.of("target", "model", "side_a", "side_b", "evidence", "call", "status", "note");
  private static final Set<String> COUNTS =
      Set.of("model_number", "rank", "cluster", "cluster_size", "models");

  /** About a minute's work, which is what is lost with a task. */
  private static final int FILES_PER_TASK = 500;

  /** A model's result on its way to the driver. */
  private record Sent(
      String name, int number, @Nullable Candidate model, @Nullable Failure failure) {}

  private SparkScoring() {}

  /** Lists the files that paths and globs stand for, by the command's rule for folders. */
  public static Dataset<String> find(SparkSession spark, List<String> paths) throws IOException {
    List<String> files = new ArrayList<>();
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    for (String name : paths) {
      files.addAll(HadoopFiles.find(name, context.hadoopConfiguration()));
    }
    Collections.sort(files);
    int tasks = Math.max(context.defaultParallelism(), files.size() / FILES_PER_TASK);
    return spark.createDataset(context.parallelize(files, tasks).rdd(), Encoders.STRING());
  }

  /** The rows of {@code egg score}. The model is broadcast. */
  public static Dataset<Row> score(Dataset<String> files, Model model) throws IOException {
    return score(files, Egg.of(model, Engine.java(1)));
  }

  /** The rows of {@code egg score}, with an {@link Egg}'s model, evidence and sides. */
  public static Dataset<Row> score(Dataset<String> files, Egg egg) throws IOException {
    return apply(files, Scorer.of(egg));
  }

  /** The rows of {@code egg piscore}, by the bundled model. */
  public static Dataset<Row> piScore(Dataset<String> files) throws IOException {
    return apply(files, Scorer.ofInterfaces());
  }

  /**
   * The rows of {@code egg rank}. The cluster assesses the models at once, and the driver compares
   * them.
   */
  public static Dataset<Row> rank(Dataset<String> files, Egg egg) throws IOException {
    return rank(files, egg, RankTable.Per.MODEL);
  }

  /** The rows of {@code egg rank --per target}. */
  public static Dataset<Row> rankTargets(Dataset<String> files, Egg egg) throws IOException {
    return rank(files, egg, RankTable.Per.TARGET);
  }

  private static Dataset<Row> rank(Dataset<String> files, Egg egg, RankTable.Per per)
      throws IOException {
    Broadcast<Scorer> shared = context(files).broadcast(Scorer.of(egg));
    Broadcast<SerializableConfiguration> hadoop = configuration(files);
    FlatMapFunction<String, String> assess =
        name -> {
          Scorer scorer = shared.value();
          return HadoopFiles.apply(
                  name,
                  hadoop.value().value(),
                  scorer.readsConfidences(),
                  Screen.with(scorer.egg()).task(),
                  failure -> List.of(new Result<>(name, 0, null, failure)))
              .stream()
              .map(
                  result ->
                      Json.write(new Sent(name, result.number(), result.value(), result.failure())))
              .iterator();
        };
    List<Result<Candidate>> results =
        files
            .distinct()
            .repartition(files.rdd().getNumPartitions())
            .flatMap(assess, Encoders.STRING())
            .collectAsList()
            .stream()
            .map(json -> Json.read(json, Sent.class))
            .map(sent -> new Result<>(sent.name, sent.number, sent.model, sent.failure))
            .toList();
    RankTable table = new RankTable(per, /* top= */ 0, /* copies= */ false);
    List<Row> rows = new ArrayList<>();
    int threads = Runtime.getRuntime().availableProcessors();
    table.write(
        Screen.with(egg).threads(threads).rank(results),
        threads,
        row -> rows.add(converted(row, table.columns())));
    return files.sparkSession().createDataFrame(rows, schema(table.columns()));
  }

  private static Dataset<Row> apply(Dataset<String> files, Scorer scorer) throws IOException {
    Broadcast<Scorer> shared = context(files).broadcast(scorer);
    Broadcast<SerializableConfiguration> hadoop = configuration(files);
    FlatMapFunction<String, Row> rows =
        name -> {
          Scorer.Job job = shared.value().job();
          return HadoopFiles.apply(
                  name,
                  hadoop.value().value(),
                  shared.value().readsConfidences(),
                  job.task(),
                  failure -> List.of(new bio.egg.assess.table.Row().fail(failure.status())))
              .stream()
              .map(
                  row ->
                      converted(
                          (row.has("status") ? row : row.status(Status.OK)).put("model", name),
                          job.columns()))
              .iterator();
        };
    return files.flatMap(rows, Encoders.row(schema(scorer.job().columns())));
  }

  private static JavaSparkContext context(Dataset<String> files) {
    return JavaSparkContext.fromSparkContext(files.sparkSession().sparkContext());
  }

  private static Broadcast<SerializableConfiguration> configuration(Dataset<String> files) {
    return context(files)
        .broadcast(new SerializableConfiguration(context(files).hadoopConfiguration()));
  }

  private static StructType schema(List<String> columns) {
    StructType schema = new StructType();
    for (String column : columns) {
      schema = schema.add(column, type(column));
    }
    return schema;
  }

  private static DataType type(String column) {
    return TEXTS.contains(column)
        ? DataTypes.StringType
        : COUNTS.contains(column) ? DataTypes.IntegerType : DataTypes.DoubleType;
  }

  private static Row converted(bio.egg.assess.table.Row row, List<String> columns) {
    return RowFactory.create(
        columns.stream().map(column -> cell(row.get(column), type(column))).toArray());
  }

  private static @Nullable Object cell(@Nullable Object value, DataType type) {
    if (value instanceof Number number && type.equals(DataTypes.DoubleType)) {
      return Double.isFinite(number.doubleValue()) ? number.doubleValue() : null;
    }
    return value;
  }
}
