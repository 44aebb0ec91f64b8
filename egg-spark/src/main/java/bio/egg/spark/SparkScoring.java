package bio.egg.spark;

import bio.egg.assess.Model;
import bio.egg.assess.batch.Failure;
import bio.egg.assess.batch.Input;
import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns a data set of paths on any Hadoop file system into the tables of {@code egg score} and
 * {@code egg piscore}. A file that is no good gets a row with its status. A fault of the file
 * system fails the task, so that Spark tries it again.
 */
public final class SparkScoring {
  private static final Logger LOG = LoggerFactory.getLogger(SparkScoring.class);
  private static final Set<String> TEXTS = Set.of("model", "side_a", "side_b", "status", "note");

  /** About a minute's work, which is what is lost with a task. */
  private static final int FILES_PER_TASK = 500;

  private SparkScoring() {}

  /** Lists the files that paths stand for, by the command's rule for folders. */
  public static Dataset<String> find(SparkSession spark, List<String> paths) throws IOException {
    List<String> files = new ArrayList<>();
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    for (String name : paths) {
      FileSystem system = new Path(name).getFileSystem(context.hadoopConfiguration());
      Path top = system.makeQualified(new Path(name));
      List<String> found =
          system.getFileStatus(top).isFile() ? List.of(top.toString()) : below(top, system);
      if (found.isEmpty()) {
        throw new InputException(Status.EMPTY_FOLDER, name + ": no structure files in this folder");
      }
      files.addAll(found);
    }
    Collections.sort(files);
    int tasks = Math.max(context.defaultParallelism(), files.size() / FILES_PER_TASK);
    return spark.createDataset(context.parallelize(files, tasks).rdd(), Encoders.STRING());
  }

  private static List<String> below(Path folder, FileSystem system) throws IOException {
    // Hadoop's own listing of a local folder starts a process for each file, to learn its owner.
    if (system instanceof LocalFileSystem local) {
      return Input.find(List.of(local.pathToFile(folder).toString())).stream()
          .filter(input -> !Files.isDirectory(input.path()))
          .map(input -> new Path(input.path().toUri()))
          .map(file -> local.makeQualified(file).toString())
          .toList();
    }
    List<String> files = new ArrayList<>();
    for (RemoteIterator<LocatedFileStatus> all = system.listFiles(folder, true); all.hasNext(); ) {
      String file = all.next().getPath().toString();
      if (Input.isListed(file.substring(folder.toString().length()))) {
        files.add(file);
      }
    }
    return files;
  }

  /** The rows of {@code egg score}. The model is broadcast. */
  public static Dataset<Row> score(Dataset<String> files, Model model) throws IOException {
    return apply(files, Scorer.of(model));
  }

  /** The rows of {@code egg piscore}, by the bundled model. */
  public static Dataset<Row> piScore(Dataset<String> files) throws IOException {
    return apply(files, Scorer.ofInterfaces());
  }

  private static Dataset<Row> apply(Dataset<String> files, Scorer scorer) throws IOException {
    StructType schema = new StructType();
    for (String column : scorer.job().columns()) {
      schema = schema.add(column, type(column));
    }
    JavaSparkContext context =
        JavaSparkContext.fromSparkContext(files.sparkSession().sparkContext());
    Broadcast<Scorer> shared = context.broadcast(scorer);
    Broadcast<SerializableConfiguration> hadoop =
        context.broadcast(new SerializableConfiguration(context.hadoopConfiguration()));
    FlatMapFunction<String, Row> rows =
        name -> rows(name, shared.value().job(), hadoop.value().value()).iterator();
    return files.flatMap(rows, Encoders.row(schema));
  }

  private static DataType type(String column) {
    return TEXTS.contains(column)
        ? DataTypes.StringType
        : column.equals("model_number") ? DataTypes.IntegerType : DataTypes.DoubleType;
  }

  private static List<Row> rows(String name, Scorer.Job job, Configuration hadoop)
      throws IOException {
    Path path = new Path(name);
    var copy = Files.createTempFile("egg", null);
    try (InputStream in = path.getFileSystem(hadoop).open(path)) {
      Files.copy(in, copy, StandardCopyOption.REPLACE_EXISTING);
      try {
        return job.task().apply(copy).stream().map(row -> converted(name, row, job)).toList();
      } catch (IOException | RuntimeException e) {
        return failed(name, Failure.of(e), job);
      }
    } catch (FileNotFoundException e) {
      return failed(name, new Failure(Status.NOT_FOUND, "no such file"), job);
    } finally {
      Files.deleteIfExists(copy);
    }
  }

  private static List<Row> failed(String name, Failure failure, Scorer.Job job) {
    LOG.warn("{}: {}", name, failure.message());
    return List.of(converted(name, new bio.egg.assess.table.Row().fail(failure.status()), job));
  }

  private static Row converted(String name, bio.egg.assess.table.Row row, Scorer.Job job) {
    row.put("model", name);
    if (!row.has("status")) {
      row.status(Status.OK);
    }
    return RowFactory.create(
        job.columns().stream().map(column -> cell(row.get(column), type(column))).toArray());
  }

  private static @Nullable Object cell(@Nullable Object value, DataType type) {
    if (value instanceof Number number && type.equals(DataTypes.DoubleType)) {
      return Double.isFinite(number.doubleValue()) ? number.doubleValue() : null;
    }
    return value;
  }
}
