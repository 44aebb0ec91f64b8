package bio.egg.spark;

import bio.egg.assess.Egg;
import bio.egg.assess.internal.text.Cells;
import bio.egg.structure.Sides;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The class to give to {@code spark-submit}. */
@Command(
    name = "egg-spark",
    mixinStandardHelpOptions = true,
    description = "Scores models on a Spark cluster.")
public final class SparkJob implements Callable<Integer> {
  private enum Kind {
    RANK,
    SCORE,
    PISCORE
  }

  private enum Per {
    MODEL,
    TARGET
  }

  private enum Weighed {
    ALL,
    STRUCTURE
  }

  private enum Format {
    PARQUET,
    TSV
  }

  @Parameters(index = "0", paramLabel = "COMMAND", description = "rank, score or piscore.")
  private Kind kind = Kind.SCORE;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "PATH",
      description = "Files, folders or globs on any Hadoop file system.")
  private List<String> paths = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FOLDER",
      description = "A folder that does not exist yet.")
  private String output = "";

  @Option(names = "--format", paramLabel = "FORMAT", description = "parquet (default) or tsv.")
  private Format format = Format.PARQUET;

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "For rank and score: a model file on the driver's disk.")
  private @Nullable Path model;

  @Option(
      names = "--per",
      paramLabel = "WHAT",
      description = "For rank: a row for each model (default) or target.")
  private Per per = Per.MODEL;

  @Option(
      names = "--evidence",
      paramLabel = "WHAT",
      description = "For rank and score: all (default), or structure.")
  private Weighed evidence = Weighed.ALL;

  @Option(
      names = "--chains",
      paramLabel = "H+L:A",
      description = "For rank and score: two sides, or antibody.")
  private @Nullable String chains;

  private SparkJob() {}

  /** Runs the job, and exits with a status other than 0 if it fails. */
  public static void main(String[] args) {
    int status = run(args);
    if (status != 0) {
      System.exit(status);
    }
  }

  static int run(String... args) {
    return new CommandLine(new SparkJob())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .execute(args);
  }

  @Override
  public Integer call() throws IOException {
    if ((kind == Kind.PISCORE && (model != null || chains != null))
        || (kind != Kind.RANK && per == Per.TARGET)) {
      throw new CommandLine.ParameterException(
          new CommandLine(new SparkJob()),
          "--model and --chains are for rank and score, and --per target for rank");
    }
    SparkSession spark = SparkSession.builder().appName("egg").getOrCreate();
    Dataset<String> files = SparkScoring.find(spark, paths);
    Dataset<Row> rows =
        switch (kind) {
          case PISCORE -> SparkScoring.piScore(files);
          case SCORE -> SparkScoring.score(files, egg());
          case RANK ->
              per == Per.TARGET
                  ? SparkScoring.rankTargets(files, egg())
                  : SparkScoring.rank(files, egg());
        };
    if (format == Format.PARQUET) {
      rows.write().parquet(output);
    } else {
      MapFunction<Row, Row> guard = SparkJob::guarded;
      rows.map(guard, Encoders.row(rows.schema()))
          .write()
          .options(Map.of("sep", "\t", "header", "true", "nullValue", "NA", "escape", "\""))
          .csv(output);
    }
    return 0;
  }

  private Egg egg() throws IOException {
    Egg egg = model == null ? Egg.load() : Egg.load(model);
    egg = chains == null ? egg : egg.between(Sides.Rule.parse(chains));
    return evidence == Weighed.STRUCTURE ? egg.structureOnly() : egg;
  }

  private static Row guarded(Row row) {
    return RowFactory.create(
        IntStream.range(0, row.size())
            .mapToObj(row::get)
            .map(cell -> cell instanceof String text ? Cells.guard(text) : cell)
            .toArray());
  }
}
