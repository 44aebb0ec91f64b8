package bio.egg.train;

import bio.egg.core.internal.io.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells one version of a class's code from another, so that what it computed can be cached. It
 * hashes the class, and every class of this library or of the class's own package that it can
 * reach.
 */
final class CodeVersion {

  private static final ClassValue<String> VERSIONS =
      new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
          return hash(type);
        }
      };

  private CodeVersion() {}

  static String of(Class<?> type) {
    return VERSIONS.get(type);
  }

  private static String hash(Class<?> type) {
    Pattern className =
        Pattern.compile(
            "(?:bio/egg|" + Pattern.quote(type.getPackageName().replace('.', '/')) + ")/[\\w$/]+");
    Deque<String> waiting = new ArrayDeque<>(List.of(type.getName().replace('.', '/')));
    Set<String> seen = new HashSet<>(waiting);
    MessageDigest digest = Sha256.start();
    while (!waiting.isEmpty()) {
      byte[] code = code(type, waiting.remove());
      digest.update(code);
      Matcher names = className.matcher(new String(code, StandardCharsets.ISO_8859_1));
      while (names.find()) {
        if (seen.add(names.group())) {
          waiting.add(names.group());
        }
      }
    }
    return HexFormat.of().formatHex(digest.digest(), 0, 6);
  }

  /** Returns nothing for text that only looks like a class's name. */
  private static byte[] code(Class<?> beside, String name) {
    try (InputStream in = beside.getResourceAsStream("/" + name + ".class")) {
      return in == null ? new byte[0] : in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
