package bio.egg.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.assess.Fixtures;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses a report in headless Chromium, where that is installed. */
class ReportPageTest {

  private static final int DESK = 1280;
  private static final int PHONE = 390;

  private static final String HOSTILE_JOB = "=1+1";
  private static final String HOSTILE_FILE =
      "<img src=x onerror=alert(1)>\"'''; quit {{data}}" + "-long".repeat(30);
  private static final String HOSTILE_CHAIN = "</script><img>";

  /** The PAE within a chain, of chain B when aligned on A, and of A when aligned on B. */
  private static final int[][] PAE = {{1, 3}, {5, 1}};

  private static final List<Integer> PLDDT =
      IntStream.range(0, 198).mapToObj(residue -> residue >= 38 && residue < 43 ? 30 : 95).toList();

  @TempDir static Path folder;
  private static Path screen;
  private static Path page;
  private static Browser browser;

  @BeforeAll
  static void writeReport() throws Exception {
    browser = new Browser(folder);
    screen = folder.resolve("screen");
    Files.copy(Fixtures.example("1tii-wrong.cif.gz"), file("toxin", "wrong.cif.gz"));
    Files.copy(Fixtures.example("1hpv-wrong.cif.gz"), file("protease", "wrong.cif.gz"));
    Files.copy(Fixtures.example("1hpv-wrong.cif.gz"), file("protease", "wrong-again.cif.gz"));
    writeWithConfidences(Structures.read(Fixtures.example("1hpv.pdb.gz")));
    writeHostile();
    Files.writeString(file("", "broken.pdb"), HOSTILE_FILE);
    page = folder.resolve("report.html");
    assertThat(Run.egg("report", screen, "-o", page).status()).isOne();
  }

  @AfterAll
  static void closeBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  private static Path file(String job, String name) throws IOException {
    return Files.createDirectories(screen.resolve(job)).resolve(name);
  }

  /**
   * The protease without its ligand, turned away from the other models, as ColabFold would write
   * it.
   */
  private static void writeWithConfidences(Structure entry) throws IOException {
    Structure model =
        Structure.builder()
            .chain("A")
            .copyResidues(entry, 0, 99)
            .chain("B")
            .copyResidues(entry, 99, 198)
            .build();
    Fixtures.write(
        RigidMotion.ofQuaternion(1, 2, 3, 4).apply(model),
        file("protease", "p_unrelaxed_rank_001_m.pdb"));
    int[][] pae = new int[198][198];
    for (int row = 0; row < pae.length; row++) {
      int chain = row / 99;
      Arrays.setAll(pae[row], column -> PAE[chain][column / 99]);
    }

    new ObjectMapper()
        .writeValue(
            file("protease", "p_scores_rank_001_m.json").toFile(),
            Map.of("pae", pae, "plddt", PLDDT, "iptm", 0.91, "ptm", 0.92));
  }

  /**
   * Ten chains with a strand of DNA and an ion, under names that would do harm if they were run.
   */
  private static void writeHostile() throws IOException {
    Structure dimer =
        Structures.read(new ByteArrayInputStream(ScoreFilesTest.dimer(4.5, "")), "dimer");
    StringBuilder text = new StringBuilder("data_x\nloop_\n");
    for (String column :
        "group_PDB type_symbol label_atom_id label_comp_id auth_asym_id auth_seq_id Cartn_x Cartn_y Cartn_z"
            .split(" ", -1)) {
      text.append("_atom_site.").append(column).append('\n');
    }
    for (int copy = 0; copy < 5; copy++) {
      for (int atom = 0; atom < dimer.atomCount(); atom++) {
        int chain = 2 * copy + dimer.chainOfAtom(atom);
        int residue = dimer.residueOf(atom);
        text.append(
            "ATOM %s %s %s %s %s %s %s %s\n"
                .formatted(
                    dimer.element(atom),
                    dimer.atomName(atom),
                    dimer.aminoAcid(residue).code(),
                    chain == 0 ? HOSTILE_CHAIN : "c" + chain,
                    dimer.residueNumber(residue),
                    dimer.x(atom),
                    dimer.y(atom),
                    dimer.z(atom) + 20 * copy));
      }
    }
    for (int base = 1; base <= 4; base++) {
      text.append(
          "ATOM P P DT N %1$s %2$s 30 0\nATOM C \"C4'\" DT N %1$s %2$s 30 2\nATOM N N3 DT N %1$s %2$s 30 8\n"
              .formatted(base, 6 * base));
    }
    Files.writeString(
        file(HOSTILE_JOB, HOSTILE_FILE + ".cif"), text + "HETATM ZN ZN ZN Z 1 0 -20 0\n");
  }

  private static void openJob(String job) throws Exception {
    browser.open(page, DESK);
    browser.click("#job-table tbody tr|" + job);
  }

  /**
   * The colours of the opaque pixels of the 3D view, each with its place in the window, on a grid.
   */
  private static Map<Browser.Point, int[]> drawn(int spacing) throws Exception {
    browser.middle("#view");
    JsonNode pixels =
        browser.eval(
            """
            (spacing => {
              const view = document.getElementById("view"), box = view.getBoundingClientRect(), found = [];
              const { data } = view.getContext("2d").getImageData(0, 0, view.width, view.height);
              const fineness = view.width / box.width;
              for (let y = Math.ceil(box.top) + 50; y < box.bottom; y += spacing) {
                for (let x = Math.ceil(box.left); x < box.right; x += spacing) {
                  const at = 4 * (Math.floor((y - box.top) * view.height / box.height) * view.width + Math.floor((x - box.left) * fineness));
                  if (data[at + 3] === 255) found.push([x, y, ...data.slice(at, at + 3)]);
                }
              }
              return found;
            })"""
                + "("
                + spacing
                + ")");
    Map<Browser.Point, int[]> colours = new LinkedHashMap<>();
    pixels.forEach(
        pixel ->
            colours.put(
                new Browser.Point(pixel.get(0).asInt(), pixel.get(1).asInt()),
                new int[] {pixel.get(2).asInt(), pixel.get(3).asInt(), pixel.get(4).asInt()}));
    return colours;
  }

  /**
   * How many pixels are of a colour that the legend shows beside this text, however they are
   * shaded.
   */
  private static long pixelsOf(String key) throws Exception {
    int[] wanted = colourOf(key);
    return drawn(2).values().stream().filter(rgb -> alike(rgb, wanted)).count();
  }

  private static int[] colourOf(String key) throws Exception {
    int rgb =
        Integer.decode(
            browser
                .eval(Browser.find("#legend span|" + key) + ".style.getPropertyValue('--colour')")
                .asText());
    return new int[] {rgb >> 16, (rgb >> 8) & 255, rgb & 255};
  }

  private static boolean alike(int[] a, int[] b) {
    return cosine(a, b) > 0.997;
  }

  private static double cosine(int[] a, int[] b) {
    ToDoubleBiFunction<int[], int[]> dot = (u, v) -> u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
    return dot.applyAsDouble(a, b) / Math.sqrt(dot.applyAsDouble(a, a) * dot.applyAsDouble(b, b));
  }

  private static List<Map<String, String>> readTable(Path csv) throws IOException {
    String text = Files.readString(csv);
    assertThat(text).startsWith("\ufeff");
    return CSVParser.parse(text.substring(1), CSVFormat.DEFAULT.builder().setHeader().get())
        .stream()
        .map(CSVRecord::toMap)
        .toList();
  }

  private static Map<String, Object> withNumbers(Map<String, String> row) {
    return row.entrySet().stream()
        .collect(
            Collectors.toMap(
                Map.Entry::getKey,
                cell ->
                    NumberUtils.isParsable(cell.getValue())
                        ? (Object) Double.valueOf(cell.getValue())
                        : cell.getValue()));
  }

  @Test
  void opensOnTheJobsAndSavesTheTablesOfRank() throws Exception {
    browser.open(page, DESK);
    assertThat(browser.text("#summary")).contains("3 jobs with 4 models", "1 not scored");
    assertThat(browser.text("#job-table tbody tr[aria-current]"))
        .contains("protease", "credible", "0.91");
    assertThat(browser.text("#failure-table")).contains("broken.pdb", "Not a structure file");
    assertThat(browser.text("#standing")).contains("Rank 1 of 2 in protease", "its coordinates");
    assertThat(browser.text("#scores")).contains("ipTM0.91", "pTM0.92");
    List<Map<String, String>> saved = readTable(browser.save("#save-models"));

    Path ranked = folder.resolve("rank.csv");
    Run.egg("rank", screen, "-o", ranked);
    Files.writeString(ranked, "\ufeff" + Files.readString(ranked));
    assertThat(saved.stream().map(ReportPageTest::withNumbers))
        .containsExactlyInAnyOrderElementsOf(
            readTable(ranked).stream().map(ReportPageTest::withNumbers).toList());
    assertThat(readTable(browser.save("#save-jobs")))
        .hasSize(3)
        .first()
        .satisfies(row -> assertThat(row).containsEntry("call", "credible"));
  }

  @Test
  void aWrongInterfaceIsNamedMarkedAndShownAlone() throws Exception {
    openJob("protease");
    assertThat(browser.text("#findings")).contains("The interface looks right");
    browser.click("#worse");
    assertThat(browser.text("#findings")).contains("The interface A:B is probably wrong");
    assertThat(browser.text("#notes")).contains("also in wrong");
    assertThat(pixelsOf("probably wrong")).isGreaterThan(500);

    browser.click("#job-table tbody tr|toxin");
    List<String> accuracies = browser.texts("#interface-table tbody td:nth-child(2)");
    assertThat(accuracies).hasSize(6).isSorted();
    assertThat(browser.texts("#interface-table tbody .heading").get(0)).matches(".:[AC]");
    browser.select("#colouring", "Chain");
    assertThat(pixelsOf("F")).isPositive();
    browser.click("#interface-table tbody tr|H:A");
    browser.click("#alone");
    assertThat(pixelsOf("H")).isGreaterThan(500);
    assertThat(pixelsOf("E")).isZero();
    for (double across = 0.1; across < 1; across += 0.1) {
      browser.hover(browser.at("#view", across, 0.5));
      assertThat(browser.text("#readout")).matches("|[HA]: .*");
    }
  }

  @Test
  void aRowACellOfThePaeAndTheViewLightUpOnePlace() throws Exception {
    // One weak stretch, whatever the network makes of these residues.
    ObjectNode details = (ObjectNode) ReportData.read(page, "details-1");
    details.putPOJO("lddt", PLDDT.stream().map(plddt -> plddt / 100.0).toList());
    browser.open(
        Files.writeString(
            folder.resolve("weak.html"), ReportData.replace(page, "details-1", details)),
        DESK);
    int whole = drawn(4).size();
    browser.click(browser.at("#pae", (99 + 9.5) / 198, 24.5 / 198));
    assertThat(browser.text("#pae-readout")).isEqualTo("3.0 Å at B: LEU 10, aligned on A: ASP 25");
    assertThat(browser.text("#interface-table [aria-current]")).startsWith("A:B");
    assertThat(drawn(4).size()).isBetween(whole / 10, 2 * whole / 3);
    browser.click(browser.at("#pae", 24.5 / 198, (99 + 9.5) / 198));
    assertThat(browser.text("#pae-readout")).startsWith("5.0 Å at A: ASP 25");

    browser.click("#stretch-table tbody tr|A: 39–43");
    assertThat(browser.texts("#interface-table [aria-current]")).isEmpty();
    assertThat(browser.eval("document.querySelector('#pae .marks rect').getAttribute('y')").asInt())
        .isEqualTo(38);
    Map<Browser.Point, int[]> lit = drawn(2);
    int[] wrong = colourOf("probably wrong");
    List<Browser.Point> stretch =
        lit.keySet().stream().filter(point -> alike(lit.get(point), wrong)).toList();
    browser.press("Escape");
    assertThat(browser.texts("#places [aria-current]")).isEmpty();
    browser.click("#stretch-table tbody tr|A: 39–43");
    browser.middle("#view");
    browser.click(stretch.get(stretch.size() / 2));
    assertThat(browser.text("#readout")).matches("A: ... (39|4[0-3]) .*pLDDT 30.*");
    assertThat(browser.text("#stretch-table [aria-current]")).startsWith("A: 39–43");
    assertThat(browser.text("#pae-readout")).startsWith("1.0 Å at A: ");
  }

  /** The named residue must be of the chain whose colour is there. */
  @Test
  void pointingNamesTheResidueUnderThePointer() throws Exception {
    openJob("toxin");
    browser.select("#colouring", "Chain");
    Browser.Point middle = browser.middle("#view");
    browser.drag(middle, middle.plus(60, 35));

    Map<String, int[]> colours = new HashMap<>();
    for (String chain : browser.texts("#legend span")) {
      colours.put(chain, colourOf(chain));
    }
    Map<Browser.Point, int[]> pixels = drawn(3);
    List<Browser.Point> points = new ArrayList<>(pixels.keySet());
    // At an edge or under a label's line, a pixel's colour is a mixture and may pass for any
    // chain's.
    points.removeIf(
        point ->
            colours.values().stream()
                .noneMatch(
                    colour ->
                        Stream.of(
                                point,
                                point.plus(3, 0),
                                point.plus(-3, 0),
                                point.plus(0, 3),
                                point.plus(0, -3))
                            .allMatch(
                                near ->
                                    pixels.containsKey(near)
                                        && cosine(colour, pixels.get(near)) > 0.9998)));
    Collections.shuffle(points, new Random(1));
    for (Browser.Point point : points.subList(0, 30)) {
      browser.hover(point);
      String chain = StringUtils.substringBefore(browser.text("#readout"), ":");
      assertThat(cosine(colours.get(chain), pixels.get(point)))
          .as(point + " in " + chain + " has the colour " + Arrays.toString(pixels.get(point)))
          .isGreaterThan(0.9998);
    }
    browser.click(points.get(0));
    assertThat(browser.text("#readout")).contains("expected lDDT");
    browser.click("#job-table tbody tr|protease");
    browser.hover(browser.middle("#name"));
    assertThat(browser.text("#readout")).isEmpty();
  }

  @Test
  void overlaysTwoModelsOnOneChain() throws Exception {
    openJob("protease");
    browser.select("#overlay", "wrong");
    assertThat(browser.text("#legend")).contains("fitted on chain A");
    assertThat(pixelsOf("fitted on")).isGreaterThan(500);
    BufferedImage picture = ImageIO.read(browser.save("#save-picture").toFile());
    int[] overlay = colourOf("fitted on");
    assertThat(
            IntStream.of(
                    picture.getRGB(
                        0,
                        picture.getHeight() / 2,
                        picture.getWidth(),
                        1,
                        null,
                        0,
                        picture.getWidth()))
                .anyMatch(
                    rgb ->
                        alike(new int[] {(rgb >> 16) & 255, (rgb >> 8) & 255, rgb & 255}, overlay)))
        .isTrue();
  }

  @Test
  void namesStayTextInThePageAndInScripts() throws Exception {
    openJob(HOSTILE_JOB);
    assertThat(browser.text("#name")).isEqualTo(HOSTILE_FILE + ".cif");
    assertThat(browser.eval("document.images.length").asInt()).isZero();
    assertThat(browser.eval("document.querySelector('#model-table tbody tr').offsetHeight").asInt())
        .isLessThan(40);
    assertThat(pixelsOf("nucleic acid")).isPositive();
    assertThat(pixelsOf("ligand")).isPositive();
    browser.select("#colouring", "Chain");
    assertThat(browser.texts("#legend span")).hasSize(12).contains(HOSTILE_CHAIN);
    assertThat(
            browser.eval(
                "[...document.querySelectorAll('#legend span')].map(key => key.style.cssText)"))
        .doesNotHaveDuplicates();
    Structure model = Structures.read(file(HOSTILE_JOB, HOSTILE_FILE + ".cif"));
    for (String button : List.of("#save-pymol", "#save-chimerax")) {
      String script = Files.readString(browser.save(button));
      assertThat(script).doesNotContain("<", "; quit", "alert(").containsOnlyOnce("\n'''\n");
      Structure held =
          Structures.read(
              new ByteArrayInputStream(
                  StringUtils.substringBetween(script, "'''").getBytes(StandardCharsets.UTF_8)),
              "held");
      assertThat(held.coordinates()).containsExactly(model.coordinates(), within(0.006f));
      assertThat(held.others()).hasSameSizeAs(model.others());
    }
  }

  @Test
  void worksOnAPhoneByTouch() throws Exception {
    browser.open(page, PHONE);
    assertThat(browser.eval("document.documentElement.scrollWidth").asInt()).isEqualTo(PHONE);
    assertThat(browser.texts("#job-table tbody tr:first-child td"))
        .hasSameSizeAs(browser.texts("#job-table th"));
    assertThat(browser.texts("#job-table .bar")).hasSize(6);
    for (String job : List.of(HOSTILE_JOB, "protease")) {
      browser.tap(browser.middle("#job-table tbody tr|" + job));
      assertThat(
              browser.eval("document.getElementById('name').getBoundingClientRect().top").asInt())
          .isBetween(0, 100);
      assertThat(browser.eval("document.documentElement.scrollWidth").asInt()).isEqualTo(PHONE);
    }
    Set<Browser.Point> before = drawn(4).keySet();
    Browser.Point middle = browser.middle("#view");
    browser.swipe(List.of(middle), List.of(middle.plus(50, 0)));
    Set<Browser.Point> turned = drawn(4).keySet();
    assertThat(turned).isNotEqualTo(before);
    browser.swipe(
        List.of(middle.plus(-80, 0), middle.plus(80, 0)),
        List.of(middle.plus(-40, 0), middle.plus(40, 0)));
    Set<Browser.Point> smaller = drawn(4).keySet();
    assertThat(smaller).hasSizeLessThan(turned.size() / 2);
    browser.tap(smaller.iterator().next());
    assertThat(browser.text("#readout")).contains("expected lDDT");
  }

  @Test
  void worksByKeyboardInTheDarkAndOnPaper() throws Exception {
    browser.open(page, DESK);
    tabTo("#job-table tbody tr|toxin");
    browser.press("Enter");
    assertThat(browser.text("#standing")).contains("toxin");
    tabTo("#view");
    Set<Browser.Point> before = drawn(6).keySet();
    browser.press("ArrowRight");
    assertThat(drawn(6).keySet()).isNotEqualTo(before);
    tabTo("#interface-table tbody tr");
    browser.press("Enter");
    assertThat(browser.texts("#interface-table [aria-current]")).hasSize(1);

    String textColour = "getComputedStyle(document.body).color";
    JsonNode light = browser.eval(textColour);
    browser.emulate("screen", "dark");
    assertThat(browser.eval(textColour)).isNotEqualTo(light);
    browser.emulate("print", "dark");
    assertThat(browser.eval(textColour)).isEqualTo(light);
    assertThat(
            browser
                .eval("getComputedStyle(document.querySelector('.bar')).printColorAdjust")
                .asText())
        .isEqualTo("exact");
    assertThat(browser.texts("#saving button")).isEmpty();
  }

  private static void tabTo(String selector) throws Exception {
    for (int presses = 0;
        !browser.eval(Browser.find(selector) + ".contains(document.activeElement)").asBoolean();
        presses++) {
      assertThat(presses).as("tabs to " + selector).isLessThan(30);
      browser.press("Tab");
    }
  }

  @Test
  void aPoolOfTenThousandOpensOnItsClusters() throws Exception {
    ObjectNode overview = (ObjectNode) ReportData.read(page, "overview");
    JsonNode columns = overview.get("modelColumns");
    ObjectNode job = (ObjectNode) overview.at("/jobs/0");
    ((ArrayNode) job.get("cells"))
        .set(ReportData.column(overview.get("jobColumns"), "models"), 10_000);
    overview.put("detailed", 4).putArray("jobs").add(job);
    ArrayNode ranking = (ArrayNode) job.get("ranking");
    for (int rank = ranking.size() + 1; rank <= 10_000; rank++) {
      ObjectNode model = ranking.get(0).<ObjectNode>deepCopy().put("turn", rank + 2);
      ArrayNode cells = (ArrayNode) model.get("cells");
      cells.set(ReportData.column(columns, "rank"), rank);
      cells.set(ReportData.column(columns, "target"), HOSTILE_JOB);
      cells.set(ReportData.column(columns, "model"), screen + "/protease/m" + rank);
      cells.set(ReportData.column(columns, "iptm"), rank == 7777 ? 0.99 : 0.5);
      ranking.add(model);
    }
    browser.open(
        Files.writeString(
            folder.resolve("pool.html"), ReportData.replace(page, "overview", overview)),
        DESK);
    assertThat(browser.text("#summary")).contains("10,000 models in 2 clusters");
    assertThat(browser.texts("#jobs")).isEmpty();
    assertThat(browser.texts("#model-table tbody tr")).hasSize(2);
    browser.click("#grouping label|All");
    browser.click("#model-table th button|ipTM");
    browser.click("#model-table tbody tr");
    assertThat(browser.text("#name")).isEqualTo("m7777");
    assertThat(browser.text("#findings")).contains("--details 7779");
    assertThat(browser.texts("#view")).isEmpty();
    browser.type("#model-filter", "m99");
    browser.click("#model-table .pager button|Next");
    assertThat(browser.text("#model-table .pager span")).isEqualTo("11–20 of 111");
    assertThat(readTable(browser.save("#save-models")).get(9_999))
        .containsEntry("rank", "10000")
        .containsEntry("target", "'" + HOSTILE_JOB);
  }
}
