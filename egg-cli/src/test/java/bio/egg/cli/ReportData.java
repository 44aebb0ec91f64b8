package bio.egg.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.lang3.StringUtils;

/** Reads and replaces the blocks of data in a report. */
final class ReportData {
  private ReportData() {}

  private static String packed(String html, String id) {
    return StringUtils.substringBetween(
        html, "<script id=\"" + id + "\" type=\"application/gzip\">", "</script>");
  }

  static JsonNode read(Path page, String id) throws IOException {
    byte[] bytes = Base64.getDecoder().decode(packed(Files.readString(page), id));
    return new ObjectMapper().readTree(new GZIPInputStream(new ByteArrayInputStream(bytes)));
  }

  /** Returns the page's text with other data in a block. */
  static String replace(Path page, String id, JsonNode data) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new ObjectMapper().writeValue(new GZIPOutputStream(bytes), data);
    String html = Files.readString(page);
    return html.replace(packed(html, id), Base64.getEncoder().encodeToString(bytes.toByteArray()));
  }

  /** The place of a column among a row's cells. */
  static int column(JsonNode columns, String name) {
    return IntStream.range(0, columns.size())
        .filter(i -> columns.get(i).asText().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
