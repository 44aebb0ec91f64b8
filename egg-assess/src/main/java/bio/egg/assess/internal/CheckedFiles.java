package bio.egg.assess.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import org.apache.commons.io.input.ChecksumInputStream;

/** Opens files that may lie in a zip archive, whose checksums Java's zip file system ignores. */
public final class CheckedFiles {
  private CheckedFiles() {}

  /** Whether the file is a member of a zip archive. */
  public static boolean isZipped(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("zip");
  }

  /** Opens any file. Reading the last byte of a damaged member of a zip archive throws. */
  public static InputStream open(Path file) throws IOException {
    if (!isZipped(file)) {
      return Files.newInputStream(file);
    }
    long crc = (Long) Files.getAttribute(file, "zip:crc");
    return checked(Files.newInputStream(file), Files.size(file), crc);
  }

  /** Makes a stream throw at its last byte, unless its bytes have this CRC-32. */
  public static InputStream checked(InputStream in, long size, long crc) throws IOException {
    return ChecksumInputStream.builder()
        .setChecksum(new CRC32())
        .setExpectedChecksumValue(crc)
        .setCountThreshold(size)
        .setInputStream(in)
        .get();
  }
}
