package bio.egg.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.assess.Egg;
import bio.egg.assess.Model;
import bio.egg.assess.Ranking;
import bio.egg.assess.Screen;
import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Input;
import bio.egg.assess.table.Table;
import bio.egg.piscore.PiScorer;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkJobTest {
  @Test
  void givesTheLibrarysScoresAndARowForABadFile(@TempDir Path folder) throws IOException {
    Path pool = Files.createDirectories(folder.resolve("a pool/deep")).getParent();
    Path good =
        Files.copy(
            Path.of(System.getProperty("egg.root"), "examples", "1hpv.pdb.gz"),
            pool.resolve("deep/good.pdb.gz"));
    Files.createFile(pool.resolve("empty.pdb"));
    Files.writeString(pool.resolve("scores.json"), "{}");
    Structure structure = Structures.read(good);
    String parquet = folder.resolve("parquet").toString();
    SparkSession spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.ui.enabled", false)
            .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
            .getOrCreate();
    try {
      assertThat(SparkJob.run("score", pool.toString(), "-o", parquet)).isZero();
      List<Row> rows =
          spark.read().parquet(parquet).select("model", "status", "tm_score").collectAsList();
      assertThat(rows).extracting(row -> row.getString(1)).containsExactly("ok", "empty");
      assertThat(rows.get(0).getString(0)).endsWith("a pool/deep/good.pdb.gz");
      assertThat(rows.get(0).getDouble(2))
          .isCloseTo(Egg.load().assess(structure).tmScore().value(), within(1e-6));
      assertThat(rows.get(1).isNullAt(2)).isTrue();

      List<String> paths = List.of(pool.toString());
      Dataset<String> files = SparkScoring.find(spark, paths);
      Dataset<Row> scores = SparkScoring.score(files, Model.bundled());
      assertThat(scores.select("model", "status", "tm_score").collectAsList()).isEqualTo(rows);

      spark
          .sparkContext()
          .hadoopConfiguration()
          .set("fs.viewfs.mounttable.test.link./pool", pool.getParent().toUri().toString());
      assertThat(SparkScoring.find(spark, List.of("viewfs://test/pool/a pool")).collectAsList())
          .containsExactly(
              "viewfs://test/pool/a pool/deep/good.pdb.gz", "viewfs://test/pool/a pool/empty.pdb");

      ranksAndReadsConfidencesAsTheCommandDoes(spark, folder);

      Path tsv = folder.resolve("tsv");
      assertThat(SparkJob.run("piscore", good.toString(), "-o", tsv.toString(), "--format", "tsv"))
          .isZero();
      try (Stream<Path> parts = Files.list(tsv)) {
        Table table =
            Table.read(
                parts.filter(part -> part.toString().endsWith(".csv")).findAny().orElseThrow(),
                "pi_score");
        assertThat(table.lines()).hasSize(1);
        assertThat(table.lines().get(0).number("pi_score"))
            .isCloseTo(PiScorer.load().score(structure).get(0).value(), within(1e-5));
      }
    } finally {
      spark.stop();
    }
  }

  private static void ranksAndReadsConfidencesAsTheCommandDoes(SparkSession spark, Path folder)
      throws IOException {
    Path job = Files.createDirectories(folder.resolve("job"));
    for (String name : List.of("near", "wrong", "displaced")) {
      Files.copy(
          Path.of(System.getProperty("egg.root"), "examples", "1hpv-" + name + ".cif.gz"),
          job.resolve(name + ".cif.gz"));
    }
    Files.writeString(job.resolve("near.json"), "{\"iptm\": 0.87}");
    Files.copy(job.resolve("wrong.cif.gz"), job.resolve("at 12:30.cif.gz"));
    Egg egg = Egg.load();
    Ranking expected =
        Screen.with(egg).rank(new Batch(Input.find(List.of(job.toString())), 1)).rankings().get(0);
    Dataset<String> files = SparkScoring.find(spark, List.of(job.toString(), folder + "/none.pdb"));
    List<Row> rows = SparkScoring.rank(files, egg).select("qs_best", "status").collectAsList();
    assertThat(rows)
        .extracting(row -> row.getString(1))
        .containsExactly("ok", "ok", "ok", "not_found");
    for (Ranking.Entry entry : expected.entries()) {
      assertThat(rows.get(entry.rank() - 1).getDouble(0))
          .isCloseTo(entry.qsBest().value(), within(1e-6));
    }
    assertThat(
            SparkScoring.score(SparkScoring.find(spark, List.of("viewfs://test/pool/job/n*")), egg)
                .select("iptm")
                .collectAsList())
        .extracting(row -> row.getDouble(0))
        .containsExactly(0.87);
  }
}
