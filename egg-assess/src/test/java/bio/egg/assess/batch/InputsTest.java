package bio.egg.assess.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import bio.egg.assess.internal.CheckedFiles;
import bio.egg.structure.Status;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputsTest {
  @TempDir Path folder;

  /** An archive of the kind that its name says, each of whose members holds its own name. */
  private Path archive(String name, String... members) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    OutputStream out = Files.newOutputStream(file);
    if (name.endsWith(".zip")) {
      try (ZipOutputStream zip = new ZipOutputStream(out)) {
        zip.setLevel(0);
        for (String member : members) {
          zip.putNextEntry(new ZipEntry(member));
          zip.write(("text of " + member).getBytes(StandardCharsets.UTF_8));
        }
      }
      return file;
    }
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(name.endsWith(".zst") ? new ZstdOutputStream(out) : out)) {
      for (String member : members) {
        byte[] text = ("text of " + member).getBytes(StandardCharsets.UTF_8);
        TarArchiveEntry entry = new TarArchiveEntry(member);
        entry.setSize(text.length);
        tar.putArchiveEntry(entry);
        tar.write(text);
        tar.closeArchiveEntry();
      }
    }
    return file;
  }

  private static List<String> names(Path path) throws IOException {
    try (Inputs inputs = Inputs.open(List.of(path.toString()))) {
      return inputs.list().stream().map(input -> input.name().replace(path + "/", "")).toList();
    }
  }

  @Test
  void aFolderStandsForTheModelsInItsArchives() throws IOException {
    archive("a.zip", "m.cif", "m.json");
    archive("b/c.tar.zst", "x/m.cif.zst");
    archive("b/ranked_0.zip", "ranked_0_local_pairwise_qa.cif");
    archive(".hidden.zip", "m.cif");
    Files.createFile(folder.resolve("b/plain.pdb"));
    Files.writeString(folder.resolve("cut.zip"), "PK");
    assertThat(names(folder))
        .containsExactly("a.zip/m.cif", "b/c.tar.zst/x/m.cif.zst", "b/plain.pdb", "cut.zip");
    try (Inputs inputs = Inputs.open(List.of(folder.toString(), folder + "/b/ranked_0.zip"))) {
      List<Status> failures = new ArrayList<>();
      new Batch(inputs.list(), 1).onFailure(failures::add).run(Files::size, (input, size) -> {});
      assertThat(failures).containsExactly(Status.BAD_ARCHIVE, Status.EMPTY_ARCHIVE);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {".zip", ".tar"})
  void fewOfManyArchivesAreOpenAtOnce(String extension) throws IOException {
    for (int i = 0; i < 100; i++) {
      archive(i + extension, "a.cif", "b.cif", i + ".json", "pae.json");
    }
    List<Path> seen = new ArrayList<>();
    try (Inputs inputs = Inputs.open(List.of(folder.toString()))) {
      Batch.Task<Path> sibling =
          file -> {
            assertThat(Files.readString(file.resolveSibling("pae.json")))
                .isEqualTo("text of pae.json");
            return file;
          };
      assertThat(new Batch(inputs.list(), 4).run(sibling, (input, file) -> seen.add(file)))
          .isZero();
      assertThat(seen).hasSize(200);
      assertThat(seen.stream().filter(InputsTest::isOpen).count())
          .isBetween(1L, 2L * Workspace.IDLE_ARCHIVES);
      assertThat(Files.readString(inputs.list().get(0).path())).isEqualTo("text of a.cif");
    }
    assertThat(seen).noneMatch(InputsTest::isOpen);
  }

  private static boolean isOpen(Path file) {
    return file.getFileSystem().isOpen() && Files.exists(file);
  }

  @Test
  void aTarArchiveKeepsConfidencesButNoPickles() throws IOException {
    Path tar =
        archive(
            "job.tar",
            "m.cif",
            "pae.npy",
            "pae_m.npz",
            "c.json.zst",
            "pae.json.gz",
            "result.pkl",
            "result.pkl.gz");
    try (Inputs inputs = Inputs.open(List.of(tar.toString()))) {
      assertThat(inputs.list().get(0).path().getParent().toFile().list())
          .containsExactlyInAnyOrder("m.cif", "pae.npy", "pae_m.npz", "c.json.zst", "pae.json.gz");
    }
  }

  @Test
  void aZipArchiveWithBzip2IsRead() throws IOException {
    byte[] text = "text".getBytes(StandardCharsets.UTF_8);
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new BZip2CompressorOutputStream(packed)) {
      out.write(text);
    }
    CRC32 crc = new CRC32();
    crc.update(text);
    for (int damage = 0; damage < 2; damage++) {
      ZipArchiveEntry entry = new ZipArchiveEntry("m.cif");
      entry.setMethod(ZipMethod.BZIP2.getCode());
      entry.setSize(text.length);
      entry.setCompressedSize(packed.size());
      entry.setCrc(crc.getValue() ^ damage);
      try (ZipArchiveOutputStream zip =
          new ZipArchiveOutputStream(folder.resolve(damage + ".zip"))) {
        zip.addRawArchiveEntry(entry, new ByteArrayInputStream(packed.toByteArray()));
      }
    }
    try (Inputs inputs = Inputs.open(List.of(folder.toString()))) {
      assertThat(inputs.list().get(0).path()).hasContent("text");
      assertThat(inputs.list().get(1).fault().status()).isEqualTo(Status.BAD_ARCHIVE);
    }
  }

  @Test
  void aDamagedConfidenceFileInAZipArchiveCannotBeRead() throws IOException {
    Path zip = archive("job.zip", "m.cif", "m.json");
    String bytes = Files.readString(zip, StandardCharsets.ISO_8859_1);
    Files.writeString(
        zip, bytes.replace("text of m.json", "test of m.json"), StandardCharsets.ISO_8859_1);
    try (Inputs inputs = Inputs.open(List.of(zip.toString()));
        InputStream in = CheckedFiles.open(inputs.list().get(0).path().resolveSibling("m.json"))) {
      assertThatThrownBy(() -> in.readNBytes("text of m.json".length()))
          .isInstanceOf(IOException.class);
    }
  }

  @Test
  void annotatedCopiesAreInputsOnlyInAFolderOfTheirOwn() throws IOException {
    Files.createDirectory(folder.resolve("scored"));
    for (String name : List.of("a.pdb", "scored/a.pdb.egg.cif", "scored/a.pdb.egg2.pdb")) {
      Files.createFile(folder.resolve(name));
    }
    assertThat(names(folder)).containsExactly("a.pdb");
    assertThat(names(folder.resolve("scored"))).containsExactly("a.pdb.egg.cif", "a.pdb.egg2.pdb");
  }

  @ParameterizedTest
  @CsvSource({
    "a/x_model.cif.zst,x_model",
    "x.PDB.gz,x",
    "pred.rank_0.cif,pred.rank_0",
    "T1TS1_1,T1TS1_1",
    "..pdb,..pdb"
  })
  void aStemLacksTheExtensions(String path, String stem) {
    assertThat(Input.stem(Path.of(path))).isEqualTo(stem);
  }

  /** AlphaPulldown writes each of its five models four times, and AlphaFold 3 its best twice. */
  @ParameterizedTest
  @CsvSource({
    "af3-local,4",
    "af3-server-dna,5",
    "af3-server-phosphate,1",
    "alphapulldown,20",
    "alphapulldown-disordered,5",
    "boltz,3",
    "boltz-dna-ligand,1",
    "chai,2",
    "chai-server,1",
    "colabfold,3",
    "protenix,2",
    "protenix-dna,3"
  })
  void realFoldersListExactlyTheirModels(String layout, int files)
      throws IOException, InterruptedException {
    Path tar = Path.of(System.getProperty("egg.shared", ""), "layouts", layout + ".tar.gz");
    assumeTrue(Files.exists(tar));
    assertThat(
            new ProcessBuilder("tar", "xzf", tar.toString(), "-C", folder.toString())
                .start()
                .waitFor())
        .isZero();
    assertThat(names(tar))
        .hasSize(files)
        .allMatch(name -> name.matches(".*\\.(cif|pdb)"))
        .isEqualTo(names(folder));
  }
}
