package bio.egg.cli;

import static org.assertj.core.api.Assertions.assertThat;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command in a process of its own, with a heap of 512 MB, on files past each limit. */
class LimitsTest {
  @TempDir Path folder;

  /** Gzip members may follow each other, so the repeated part is packed only once. */
  private Path repeated(String name, byte[] head, String part, int times) throws IOException {
    byte[] packed = gzip(part.getBytes(StandardCharsets.UTF_8));
    try (OutputStream out = Files.newOutputStream(folder.resolve(name))) {
      out.write(gzip(head));
      for (int i = 0; i < times; i++) {
        out.write(packed);
      }
    }
    return folder.resolve(name);
  }

  private static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  /** A thousand chains of one residue, which has these atoms. */
  private static String chains(String residue, List<String> atoms) {
    return IntStream.range(0, 1000)
        .mapToObj(
            i ->
                atoms.stream()
                    .map(atom -> atom + " " + residue + " " + i + " 1 0 0 0\n")
                    .collect(Collectors.joining()))
        .collect(Collectors.joining());
  }

  private Run small(Object... args) throws Exception {
    return Run.process(folder.resolve("out"), args);
  }

  @Test
  void structuresAndArchives() throws Exception {
    byte[] cif =
        ("data_x\nloop_\n"
                + "label_atom_id label_comp_id label_asym_id label_seq_id Cartn_x Cartn_y Cartn_z"
                    .replaceAll("(\\S+) ?", "_atom_site.$1\n"))
            .getBytes(StandardCharsets.UTF_8);
    String megabyte = ("#" + " ".repeat(1022) + "\n").repeat(1024);
    TarArchiveEntry huge = new TarArchiveEntry("a.pdb");
    huge.setSize(1L << 32);
    byte[] tarHeader = new byte[512];
    huge.writeEntryHeader(tarHeader);
    Run run =
        small(
            "score",
            "--threads",
            1,
            repeated("atoms.gz", cif, chains("TRP", AminoAcid.TRP.atomNames()), 400),
            repeated("residues.gz", cif, chains("GLY", List.of("CA")), 701),
            repeated(
                "chains.gz",
                cif,
                IntStream.rangeClosed(0, Structures.MAX_CHAINS)
                    .mapToObj(i -> "CA GLY " + i + " 1 0 0 0\n")
                    .collect(Collectors.joining()),
                1),
            repeated("text.gz", cif, megabyte, 1025),
            repeated("binary.gz", new byte[] {(byte) 0x83}, megabyte, 129),
            repeated("job.tgz", tarHeader, megabyte, 1),
            Files.write(folder.resolve("good.pdb"), ScoreFilesTest.dimer(4.5, "")));
    assertThat(run.rows())
        .as(run.err())
        .extracting(row -> row.get("status"))
        .containsExactly(
            "too_large", "too_large", "too_large", "too_large", "too_large", "too_large", "ok");
  }

  @Test
  void tablesAndAlignments() throws Exception {
    Path model = Files.write(folder.resolve("good.pdb"), ScoreFilesTest.dimer(4.5, ""));
    Path sparse = folder.resolve("large");
    try (RandomAccessFile file = new RandomAccessFile(sparse.toFile(), "rw")) {
      file.setLength((1L << 30) + 1);
    }
    assertThat(small("evaluate", sparse, "--truth", sparse).err()).contains("at most 1 GiB");
    assertThat(small("piscore", model, "--alignment", sparse).err()).contains("larger than 512 MB");
  }
}
