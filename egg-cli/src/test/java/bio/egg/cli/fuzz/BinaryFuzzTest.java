package bio.egg.cli.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Failure;
import bio.egg.assess.batch.Input;
import bio.egg.assess.batch.Inputs;
import bio.egg.piscore.internal.density.DensityMap;
import bio.egg.structure.AminoAcid;
import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.Structures;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.rcsb.cif.CifIO;
import org.rcsb.cif.schema.StandardSchemata;

@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BinaryFuzzTest {
  @TempDir Path folder;

  private static byte[] model(int seed, String name) throws IOException {
    StructureBuilder builder = Structure.builder().chain("A");
    Random random = new Random(seed);
    for (int i = 1; i <= 12; i++) {
      builder.residue(AminoAcid.GLY, i).atom("CA", 4 * i, random.nextInt(999) / 8.0, 0);
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Structures.write(builder.build(), name, out);
    return out.toByteArray();
  }

  /** The structures of an archive, as a batch reads them. Any failure refuses it. */
  private static List<Structure> members(Path archive) throws IOException {
    List<Structure> models = new ArrayList<>();
    try (Inputs inputs = Inputs.open(List.of(archive.toString()))) {
      new Batch(inputs.list(), 1)
          .on(Runnable::run)
          .run(
              Structures::read,
              new Batch.Sink<>() {
                @Override
                public void accept(Input input, Structure model) {
                  models.add(model);
                }

                @Override
                public void reject(Input input, Failure failure) throws IOException {
                  assertThat(failure.status())
                      .as(failure.message())
                      .isIn(Status.BAD_ARCHIVE, Status.EMPTY_ARCHIVE);
                  throw new IOException(input.name());
                }
              });
    }
    return models;
  }

  @Test
  void zipArchives() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (int i = 0; i < 3; i++) {
        ZipEntry entry = new ZipEntry("m" + i + ".pdb");
        entry.setTime(1L << 40);
        zip.putNextEntry(entry);
        zip.write(model(i, "a.pdb"));
      }
    }
    // Names have no checksum, and a changed one may be that of a file that is not listed.
    Fuzzer.run(
        folder.resolve("job.zip"),
        bytes.toByteArray(),
        BinaryFuzzTest::members,
        (whole, damaged, cut) -> assertThat(damaged).isSubsetOf(whole).hasSizeGreaterThan(1));
  }

  private static byte[] tar(boolean gzip) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var tar = new TarArchiveOutputStream(gzip ? new GZIPOutputStream(bytes) : bytes)) {
      for (int i = 0; i < 3; i++) {
        byte[] model = model(i, "a.pdb");
        TarArchiveEntry entry = new TarArchiveEntry("m" + i + ".pdb");
        entry.setSize(model.length);
        entry.setModTime(0);
        tar.putArchiveEntry(entry);
        tar.write(model);
        tar.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }

  @Test
  void gzippedTarArchives() throws IOException {
    Fuzzer.run(
        folder.resolve("job.tgz"),
        tar(true),
        BinaryFuzzTest::members,
        (whole, damaged, cut) -> assertThat(damaged).isEqualTo(whole));
  }

  @Test
  void aTarArchiveThatEndsBetweenMembersIsRefused() throws IOException {
    byte[] whole = tar(false);
    Path file = Files.write(folder.resolve("job.tar"), whole);
    assertThat(members(file)).hasSize(3);
    for (int length = 256; length <= whole.length - 1024; length += 256) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> members(file)).isInstanceOf(IOException.class);
    }
  }

  @Test
  void gzippedStructures() throws IOException {
    Fuzzer.run(
        folder.resolve("a.cif.gz"),
        model(1, "a.cif.gz"),
        Structures::read,
        (whole, damaged, cut) -> assertThat(damaged).isEqualTo(whole));
  }

  /** BinaryCIF has no checksum, and stores differences, so damage cannot be kept to one atom. */
  @Test
  void binaryCif() throws IOException {
    byte[] binary =
        CifIO.writeBinary(
            CifIO.readFromInputStream(new ByteArrayInputStream(model(1, "a.cif")))
                .as(StandardSchemata.MMCIF));
    Fuzzer.run(
        folder.resolve("a.bcif"),
        binary,
        Structures::read,
        (whole, damaged, cut) -> assertThat(cut).isFalse());
  }

  @Test
  void densityMaps() throws IOException {
    ByteBuffer map = ByteBuffer.allocate(1024 + 4 * 8).order(ByteOrder.LITTLE_ENDIAN);
    map.asIntBuffer().put(new int[] {2, 2, 2, 2, 0, 0, 0, 2, 2, 2}).put(16, new int[] {1, 2, 3});
    map.asFloatBuffer().put(10, new float[] {4, 4, 4, 90, 90, 90});
    Fuzzer.run(
        folder.resolve("a.mrc"),
        map.array(),
        DensityMap::read,
        (whole, damaged, cut) -> assertThat(cut).isFalse());
  }
}
