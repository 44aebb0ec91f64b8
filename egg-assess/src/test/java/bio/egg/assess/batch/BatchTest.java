package bio.egg.assess.batch;

import static org.assertj.core.api.Assertions.assertThat;

import bio.egg.assess.table.Format;
import bio.egg.assess.table.Row;
import bio.egg.assess.table.TableWriter;
import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchTest {
  @TempDir Path folder;

  @Test
  void findsStructuresAndReportsEachFailureInOrder() throws IOException {
    for (String name :
        List.of(
            "b.pdb",
            "a/T1TS1_1",
            "c.cif.gz",
            "x.JSON",
            "m.a3m.gz",
            ".git/h.pdb",
            "README",
            "none/p.png")) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), name);
    }
    List<Input> inputs =
        Input.find(
            List.of(folder + "/", folder + "//x.JSON", folder + "/absent", folder + "/none"));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (TableWriter table =
        TableWriter.open(out, Format.CSV, List.of("model", "bytes", "status"))) {
      Batch.Task<List<Row>> task =
          file -> {
            if (file.endsWith("b.pdb")) {
              throw new InputException(Status.SINGLE_CHAIN, "one chain");
            }
            return List.of(new Row().put("bytes", Files.size(file)));
          };
      assertThat(new Batch(inputs, 3).tabulate(task, table)).isEqualTo(3);
    }
    assertThat(out.toString(StandardCharsets.UTF_8).replace(folder.toString(), "").lines())
        .containsExactly(
            "model,bytes,status",
            "/a/T1TS1_1,9,ok",
            "/b.pdb,NA,single_chain",
            "/c.cif.gz,8,ok",
            "//x.JSON,6,ok",
            "/absent,NA,not_found",
            "/none,NA,empty_folder");
  }

  @Test
  void aPredictorsTemplatesAndLogsAreNotModels() throws IOException {
    List<String> models =
        List.of("fold_x/fold_x_model_0.cif", "templates/mine.pdb", "templates_101/mine.pdb");
    List<String> others =
        List.of(
            "fold_x/templates/fold_x_template_hit_0_chains_a_b.cif",
            "job_env/templates_101/1hpv.cif",
            "job_env/pdb70_a3m.ffdata",
            "x_confidences.json.zst",
            "lightning_logs/version_0/events.out.tfevents.1730000000.node.12.0");
    for (String name : Stream.concat(models.stream(), others.stream()).toList()) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.createFile(folder.resolve(name));
    }
    assertThat(Input.find(List.of(folder.toString())))
        .extracting(Input::path)
        .containsExactlyElementsOf(models.stream().map(folder::resolve).toList());
  }

  @Test
  void threadsThatCheckAZipArchiveDoNotDisturbEachOther() throws IOException {
    Path archive = folder.resolve("job.zip");
    Random random = new Random(1);
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      for (int i = 0; i < 8; i++) {
        byte[] member = new byte[1 << 18];
        random.nextBytes(member);
        zip.putNextEntry(new ZipEntry(i + ".pdb"));
        zip.write(member);
      }
    }
    try (Inputs inputs = Inputs.open(Collections.nCopies(100, archive.toString()))) {
      assertThat(inputs.list()).hasSize(800);
      assertThat(new Batch(inputs.list(), 8).run(Files::size, (input, size) -> {})).isZero();
    }
  }

  @Test
  void holdsFewResultsAtATime() throws IOException {
    List<Input> inputs = Collections.nCopies(2000, Input.of(Files.createFile(folder.resolve("a"))));
    AtomicInteger held = new AtomicInteger();
    List<Integer> counts = new ArrayList<>();
    new Batch(inputs, 2)
        .run(file -> held.incrementAndGet(), (input, result) -> counts.add(held.getAndDecrement()));
    assertThat(counts).hasSize(2000).allMatch(count -> count <= 32);
  }
}
