package bio.egg.core.internal.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;

/** SHA-256 hashes, by which cached and resumed work knows its inputs. */
public final class Sha256 {
  private Sha256() {}

  /** Starts a hash. */
  public static MessageDigest start() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }

  /** Returns the hash of the files' contents, one after another. */
  public static byte[] of(List<Path> files) throws IOException {
    MessageDigest digest = start();
    for (Path file : files) {
      Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    }
    return digest.digest();
  }
}
