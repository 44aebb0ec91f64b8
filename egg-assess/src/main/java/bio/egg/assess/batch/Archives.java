package bio.egg.assess.batch;

import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import bio.egg.structure.Structures;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Unpacks tar archives and checks the members of zip archives, so that damage is not scored. */
final class Archives {
  /** Structures shrink about fivefold, and JSON twentyfold; this is far above both. */
  private static final long MAX_GROWTH = 200;

  /** The files in which predictors put their confidences. */
  private static final Pattern CONFIDENCES = Pattern.compile(".*\\.json|scores\\..*\\.npz");

  private Archives() {}

  /** The library takes a file that ends between two members for a whole one. */
  private static final class WholeTar extends TarArchiveInputStream {
    boolean sawEnd;

    WholeTar(InputStream in) {
      super(in, "UTF-8");
    }

    @Override
    protected boolean isEOFRecord(byte @Nullable [] record) {
      boolean end = super.isEOFRecord(record);
      sawEnd |= end && record != null;
      return end;
    }
  }

  /** Copies the structures and the confidences into a folder. Links are not followed. */
  static void unpackTar(Path archive, Path root) throws IOException {
    long room = (1 << 26) + MAX_GROWTH * Files.size(archive);
    boolean gzip = archive.toString().toLowerCase(Locale.ROOT).endsWith("gz");
    try (InputStream file = new BufferedInputStream(Files.newInputStream(archive), 1 << 16);
        InputStream unpacked = gzip ? new GZIPInputStream(file, 1 << 16) : file;
        WholeTar tar = new WholeTar(unpacked)) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        Path copy = root.resolve("./" + entry.getName()).normalize();
        if (!copy.startsWith(root) || !entry.isCheckSumOK()) {
          throw new IOException(
              "a member's header is damaged, or its name leads outside the archive");
        }
        String name = String.valueOf(copy.getFileName());
        if (entry.isDirectory() || !(Input.isListed(name) || CONFIDENCES.matcher(name).matches())) {
          continue;
        }
        if (entry.isLink() || entry.isSymbolicLink()) {
          LoggerFactory.getLogger(Archives.class)
              .warn("{}: {} is a link and is left out", archive, entry.getName());
          continue;
        }
        room -= entry.getRealSize();
        if (room < 0) {
          throw new InputException(
              Status.TOO_LARGE, "it unpacks to over " + MAX_GROWTH + " times its size");
        }
        Files.createDirectories(Objects.requireNonNull(copy.getParent()));
        Files.copy(tar, copy, StandardCopyOption.REPLACE_EXISTING);
        Files.setLastModifiedTime(copy, entry.getLastModifiedTime());
      }
      if (!tar.sawEnd) {
        throw new EOFException();
      }
      // The checksum of gzip comes after tar's padding.
      drain(unpacked, room);
    }
  }

  /** Not IOUtils.skip: all threads share its buffer, and would spoil each other's checksums. */
  private static long drain(InputStream in, long most) throws IOException {
    return BoundedInputStream.builder()
        .setInputStream(in)
        .setMaxCount(most)
        .get()
        .transferTo(OutputStream.nullOutputStream());
  }

  /** Compares a zip archive's member with its checksum, which Java's zip file system does not. */
  static void checkIfZipped(Path file) throws InputException {
    if (!file.getFileSystem().supportedFileAttributeViews().contains("zip")) {
      return;
    }
    boolean whole;
    try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32())) {
      // What is larger is refused when it is read.
      whole =
          drain(in, Structures.MAX_TEXT_BYTES + 1L) > Structures.MAX_TEXT_BYTES
              || Files.getAttribute(file, "zip:crc").equals(in.getChecksum().getValue());
    } catch (IOException e) {
      throw new InputException(Status.BAD_ARCHIVE, "cannot be unpacked: " + e.getMessage());
    }
    if (!whole) {
      throw new InputException(Status.BAD_ARCHIVE, "it is damaged, as its checksum shows");
    }
  }
}
