package bio.egg.assess.batch;

import bio.egg.assess.internal.CheckedFiles;
import bio.egg.core.internal.io.OutputException;
import bio.egg.structure.InputException;
import bio.egg.structure.Status;
import bio.egg.structure.internal.io.Compression;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Copies an archive's structures and confidences into a folder, and refuses a damaged archive. */
final class Unpacker {
  /** Structures shrink about fivefold, and JSON twentyfold; this is far above both. */
  private static final long MAX_GROWTH = 200;

  /** The files in which predictors put their confidences. */
  private static final Pattern CONFIDENCES =
      Pattern.compile("(?is).*\\.(json|npz|npy)(\\.gz|\\.zst)?");

  private static final Set<ZipMethod> ZIP_METHODS =
      EnumSet.of(
          ZipMethod.STORED, ZipMethod.DEFLATED, ZipMethod.ENHANCED_DEFLATED, ZipMethod.BZIP2);

  private final Path archive;
  private final Path root;

  /** How many more bytes may be written. */
  private long room;

  Unpacker(Path archive, Path root) throws IOException {
    this.archive = archive;
    this.root = root;
    room = (1 << 26) + MAX_GROWTH * Files.size(archive);
  }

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

  /** Links are not followed. */
  void unpackTar() throws IOException {
    try (InputStream unpacked = Compression.open(archive);
        WholeTar tar = new WholeTar(unpacked)) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (!entry.isCheckSumOK()) {
          throw new IOException("a member's header is damaged");
        }
        if (!isWanted(entry)) {
          continue;
        }
        if (entry.isLink() || entry.isSymbolicLink()) {
          LoggerFactory.getLogger(Unpacker.class)
              .warn("{}: {} is a link and is left out", archive, entry.getName());
        } else {
          copy(tar, entry, entry.getRealSize());
        }
      }
      if (!tar.sawEnd) {
        throw new EOFException();
      }
      // The checksum of gzip comes after tar's padding.
      drain(unpacked, room);
    }
  }

  /**
   * For what Java's zip file system refuses: bzip2, as from AlphaPulldown, and Windows's Deflate64.
   */
  void unpackZip() throws IOException {
    try (ZipFile zip = ZipFile.builder().setPath(archive).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        if (!isWanted(entry)) {
          continue;
        }
        if (!ZIP_METHODS.contains(ZipMethod.getMethodByCode(entry.getMethod()))) {
          throw new IOException("it is compressed in a rare way; unpack it first");
        }
        try (InputStream in =
            CheckedFiles.checked(zip.getInputStream(entry), entry.getSize(), entry.getCrc())) {
          copy(in, entry, entry.getSize());
        }
      }
    }
  }

  private boolean isWanted(ArchiveEntry entry) throws IOException {
    String name = String.valueOf(place(entry).getFileName());
    return !entry.isDirectory() && (Listing.isListed(name) || CONFIDENCES.matcher(name).matches());
  }

  private Path place(ArchiveEntry entry) throws IOException {
    Path place = root.resolve("./" + entry.getName()).normalize();
    if (!place.startsWith(root)) {
      throw new IOException("a member's name leads outside the archive");
    }
    return place;
  }

  private void copy(InputStream in, ArchiveEntry entry, long size) throws IOException {
    room -= size;
    if (room < 0) {
      throw new InputException(
          Status.TOO_LARGE, "it unpacks to over " + MAX_GROWTH + " times its size");
    }
    Path copy = place(entry);
    Files.createDirectories(Objects.requireNonNull(copy.getParent()));
    try (OutputStream out = OutputException.guard(copy.toString(), Files.newOutputStream(copy))) {
      IOUtils.copyLarge(in, out, 0, size, new byte[1 << 16]);
    }
  }

  /** Not IOUtils.skip: all threads share its buffer, and would spoil each other's checksums. */
  static void drain(InputStream in, long most) throws IOException {
    BoundedInputStream.builder()
        .setInputStream(in)
        .setMaxCount(most)
        .get()
        .transferTo(OutputStream.nullOutputStream());
  }
}
