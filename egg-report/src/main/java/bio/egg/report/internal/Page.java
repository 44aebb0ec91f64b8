package bio.egg.report.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * Writes the HTML, with its styles and scripts, around blocks of data. A block is JSON, gzipped, in
 * base 64. So the page is small, a block is read only when it is wanted, and no text of the user's
 * ever stands in the HTML.
 */
final class Page {
  /** The files under {@code js}, each after those that it needs while it loads. */
  private static final List<String> SCRIPTS =
      List.of(
          "dom",
          "numbers",
          "words",
          "molecule",
          "colours",
          "mesh",
          "cartoon",
          "camera",
          "raster",
          "viewer",
          "scene",
          "pae",
          "profile",
          "table",
          "columns",
          "lists",
          "findings",
          "explorer",
          "panel",
          "save",
          "scripts",
          "main");

  private static final String DATA = "{{data}}";

  private final OutputStream out;
  private final String tail;

  /** Writes all that comes before the data. */
  Page(OutputStream out) throws IOException {
    StringBuilder script = new StringBuilder("\"use strict\";\n");
    for (String name : SCRIPTS) {
      script.append(resource("js/" + name + ".js"));
    }
    String html =
        resource("report.html")
            .replace(
                "{{hash}}",
                Base64.getEncoder().encodeToString(DigestUtils.sha256(script.toString())))
            .replace("{{style}}", resource("report.css"))
            .replace("{{script}}", script);
    this.out = out;
    tail = StringUtils.substringAfter(html, DATA);
    write(StringUtils.substringBefore(html, DATA));
  }

  /** Packs data for {@link #add}. Threads may do this side by side. */
  static String pack(JsonNode data) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(packed)) {
      gzip.write(data.toString().getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getEncoder().encodeToString(packed.toByteArray());
  }

  void add(String id, String block) throws IOException {
    write("<script id=\"" + id + "\" type=\"application/gzip\">" + block + "</script>\n");
  }

  /** Writes all that comes after the data. */
  void finish() throws IOException {
    write(tail);
  }

  private void write(String text) throws IOException {
    out.write(text.getBytes(StandardCharsets.UTF_8));
  }

  /** A browser hashes a script after it has made all line ends line feeds. */
  private static String resource(String name) throws IOException {
    return IOUtils.toString(
            Objects.requireNonNull(Page.class.getResource(name)), StandardCharsets.UTF_8)
        .replace("\r\n", "\n");
  }
}
