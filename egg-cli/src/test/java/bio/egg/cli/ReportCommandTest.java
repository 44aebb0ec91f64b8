package bio.egg.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import bio.egg.core.internal.io.Json;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens reports in headless Chromium, where that is installed. */
class ReportCommandTest {
  private static final String HOSTILE = "<img src=x onerror=document.title='run'>";
  private static final String DATA = "<script id=\"data\" type=\"application/json\">";

  @TempDir Path folder;

  private String report() throws IOException {
    Path pool = Files.createDirectories(folder.resolve("pool"));
    Structure dimer =
        Structures.read(new ByteArrayInputStream(ScoreFilesTest.dimer(4.5, "")), "dimer");
    Structure renamed =
        Structure.builder()
            .chain("</script><img>")
            .copyResidues(dimer, 0, 12)
            .chain("<!--<script>")
            .copyResidues(dimer, 12, 24)
            .build();
    Structures.write(
        renamed, "a.cif", Files.newOutputStream(pool.resolve(HOSTILE + "{{script}}.cif")));
    Files.write(pool.resolve("apart.pdb"), ScoreFilesTest.dimer(40, ""));
    Files.writeString(pool.resolve("apart.json"), "{\"iptm\": 0.77}");
    Files.writeString(pool.resolve("broken.pdb"), HOSTILE);
    Path page = folder.resolve("report.html");
    assertThat(Run.egg("report", pool, "-o", page).status()).isOne();
    return Files.readString(page);
  }

  /** The page's elements once its scripts have run, without the scripts. */
  private String render(String html) throws Exception {
    Optional<Path> chromium =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(place -> Path.of(place, "chromium"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(chromium.isPresent(), "chromium is not installed");
    List<String> command =
        new ArrayList<>(
            List.of(
                chromium.get().toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom"));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.add(Files.writeString(folder.resolve("shown.html"), html).toUri().toString());
    Path dom = folder.resolve("dom.html");
    Process browser =
        new ProcessBuilder(command)
            .redirectOutput(dom.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      assertThat(browser.waitFor(3, TimeUnit.MINUTES)).isTrue();
    } finally {
      browser.destroy();
    }
    return Files.readString(dom).replaceAll("(?s)<script.*?</script>", "");
  }

  @Test
  void showsThePoolWithHostileNamesAsText() throws Exception {
    assertThat(render(report()))
        .contains(
            "2 scored, 1 failed",
            "1-3 of 3",
            "not_a_structure",
            "<td>0.77</td>",
            "<figcaption>QS-best")
        .contains(
            "<h2 id=\"name\">&lt;img src=x",
            "{{script}}.cif",
            "<td>&lt;/script&gt;&lt;img&gt;:&lt;!--&lt;script&gt;</td>")
        .contains("<title>EGG report</title>")
        .doesNotContain("<img");
  }

  @Test
  void sortsFiltersAndDrawsTenThousandModels() throws Exception {
    String html = report();
    int start = html.indexOf(DATA) + DATA.length();
    int end = html.indexOf("</script>", start);
    JsonNode data = Json.read(html.substring(start, end), JsonNode.class);
    ArrayNode models = (ArrayNode) data.get("models");
    ObjectNode copy = models.get(1).deepCopy();
    copy.remove("details");
    for (int i = 3; i < 10_000; i++) {
      models.add(copy.deepCopy().put("name", "m" + i).put("iptm", i == 7777 ? 0.99 : 0.5));
    }
    String user =
        """
        <script>
        const view = byId("view");
        const pixels = view.getContext("2d").getImageData(0, 0, view.width, view.height).data;
        const seen = ["drawn " + pixels.some(value => value > 0), byId("range").textContent];
        document.querySelector("#pool th:last-child button").click();
        document.querySelector("#pool tbody tr").click();
        seen.push(byId("name").textContent);
        byId("filter").value = "m99";
        byId("filter").dispatchEvent(new Event("input"));
        byId("next").click();
        document.title = [...seen, byId("range").textContent].join("|");
        </script>
        """;
    // Without the page's policy, which would block this script, and any that a name had put there.
    String open =
        html.substring(0, start).replace("Content-Security-Policy", "none")
            + data.toString().replace("<", "\\u003c")
            + html.substring(end)
            + user;
    assertThat(render(open)).contains("<title>drawn true|1-25 of 10000|m7777|26-50 of 111</title>");
  }

  @Test
  void completionKnowsCommandsAndOptions() {
    assertThat(Run.egg("completion").out()).contains("_picocli_egg_report", "--details");
  }
}
