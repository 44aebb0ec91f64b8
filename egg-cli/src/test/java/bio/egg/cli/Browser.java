package bio.egg.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Headless Chromium, driven through its DevTools protocol with real clicks, touches and keys. */
final class Browser implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final long PATIENCE_SECONDS = 120;
  private static final Map<String, Integer> KEY_CODES =
      Map.of("Tab", 9, "Enter", 13, "Escape", 27, "ArrowRight", 39, "ArrowDown", 40);

  /** A place in the window, in CSS pixels. */
  record Point(double x, double y) {
    Point plus(double right, double down) {
      return new Point(x + right, y + down);
    }
  }

  private final Process process;
  private final Path downloads;
  private final WebSocket socket;
  private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
  private final List<JsonNode> events = new ArrayList<>();
  private int calls;

  /** Starts the browser, or skips the test where there is none. */
  Browser(Path folder) throws Exception {
    Optional<Path> chromium =
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .map(place -> Path.of(place, "chromium"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(chromium.isPresent(), "chromium is not installed");
    Path profile = Files.createDirectories(folder.resolve("profile"));
    downloads = Files.createDirectories(folder.resolve("downloads"));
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
                "--remote-debugging-port=0",
                "--user-data-dir=" + profile));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.add("about:blank");
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("TMPDIR", folder.toString());
    process =
        builder.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    try {
      socket = connect(profile.resolve("DevToolsActivePort"));
      call("Runtime.enable", Map.of());
      call("Log.enable", Map.of());
      call("Page.enable", Map.of());
      call(
          "Page.setDownloadBehavior",
          Map.of("behavior", "allow", "downloadPath", downloads.toString()));
    } catch (Exception | AssertionError e) {
      close();
      throw e;
    }
  }

  private WebSocket connect(Path portFile) throws Exception {
    await("its port", () -> Files.exists(portFile) && Files.readAllLines(portFile).size() > 1);
    URI list = URI.create("http://127.0.0.1:" + Files.readAllLines(portFile).get(0) + "/json/new");
    HttpClient client = HttpClient.newHttpClient();
    String tab =
        client
            .send(
                HttpRequest.newBuilder(list).PUT(HttpRequest.BodyPublishers.noBody()).build(),
                HttpResponse.BodyHandlers.ofString())
            .body();
    StringBuilder pieces = new StringBuilder();
    return client
        .newWebSocketBuilder()
        .buildAsync(
            URI.create(JSON.readTree(tab).get("webSocketDebuggerUrl").asText()),
            new WebSocket.Listener() {
              @Override
              public CompletionStage<?> onText(WebSocket from, CharSequence piece, boolean last) {
                pieces.append(piece);
                if (last) {
                  messages.add(pieces.toString());
                  pieces.setLength(0);
                }
                return WebSocket.Listener.super.onText(from, piece, last);
              }
            })
        .join();
  }

  private static void await(String what, Callable<Boolean> ready) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (!ready.call()) {
      assertThat(System.nanoTime() - deadline).as("waiting for " + what).isNegative();
      Thread.sleep(20);
    }
  }

  JsonNode call(String method, Map<String, ?> parameters) throws Exception {
    socket
        .sendText(
            JSON.writeValueAsString(Map.of("id", ++calls, "method", method, "params", parameters)),
            true)
        .join();
    while (true) {
      String text = messages.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
      assertThat(text).as("the answer to " + method).isNotNull();
      JsonNode message = JSON.readTree(text);
      if (message.path("id").asInt() == calls) {
        assertThat(message.has("error")).as(text).isFalse();
        return message.get("result");
      }
      events.add(message);
    }
  }

  /** The value of an expression in the page. */
  JsonNode eval(String expression) throws Exception {
    JsonNode answer =
        call(
            "Runtime.evaluate",
            Map.of("expression", expression, "returnByValue", true, "awaitPromise", true));
    assertThat(answer.has("exceptionDetails")).as(answer.toString()).isFalse();
    return answer.at("/result/value");
  }

  /** Opens a page in a light window of this width; with touch if that is a phone's. */
  void open(Path page, int width) throws Exception {
    boolean phone = width < 600;
    call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", phone));
    call("Emulation.setTouchEmulationEnabled", Map.of("enabled", phone));
    emulate("screen", "light");
    eval("window.left = true");
    call("Page.navigate", Map.of("url", page.toUri().toString()));
    await("the page", () -> eval("!window.left && document.readyState === 'complete'").asBoolean());
    settle();
  }

  void emulate(String media, String colourScheme) throws Exception {
    call(
        "Emulation.setEmulatedMedia",
        Map.of(
            "media",
            media,
            "features",
            List.of(Map.of("name", "prefers-color-scheme", "value", colourScheme))));
  }

  /** Waits until the page is at rest and drawn, and fails if it has thrown or logged an error. */
  void settle() throws Exception {
    await(
        "the page to rest",
        () -> {
          boolean busy =
              eval("new Promise(requestAnimationFrame).then(() => !!document.querySelector('[aria-busy]'))")
                  .asBoolean();
          List<JsonNode> errors =
              events.stream()
                  .filter(
                      event ->
                          event.path("method").asText().equals("Runtime.exceptionThrown")
                              || event.at("/params/entry/level").asText().equals("error"))
                  .toList();
          events.clear();
          assertThat(errors).isEmpty();
          return !busy;
        });
  }

  /**
   * A script for the element that a selector finds. {@code selector|text} is the first with that
   * text.
   */
  static String find(String selector) throws IOException {
    String[] parts = selector.split("\\|", 2);
    return "[...document.querySelectorAll(%s)].find(each => each.textContent.includes(%s))"
        .formatted(
            JSON.writeValueAsString(parts[0]),
            JSON.writeValueAsString(parts.length > 1 ? parts[1] : ""));
  }

  /** The texts of all that a selector finds and that is shown. */
  List<String> texts(String selector) throws Exception {
    String script =
        "[...document.querySelectorAll(%s)].filter(each => each.checkVisibility()).map(each => each.textContent)";
    return JSON.readerForListOf(String.class)
        .readValue(eval(script.formatted(JSON.writeValueAsString(selector))));
  }

  String text(String selector) throws Exception {
    return String.join("\n", texts(selector));
  }

  /** Scrolls to an element, and returns the place at these shares of its width and height. */
  Point at(String selector, double across, double down) throws Exception {
    JsonNode box =
        eval(
            "(found => (found.scrollIntoView({block: 'nearest'}), found.getBoundingClientRect().toJSON()))("
                + find(selector)
                + ")");
    assertThat(box.get("width").asDouble()).as(selector + " is shown").isPositive();
    return new Point(
        box.get("x").asDouble() + across * box.get("width").asDouble(),
        box.get("y").asDouble() + down * box.get("height").asDouble());
  }

  Point middle(String selector) throws Exception {
    return at(selector, 0.5, 0.5);
  }

  void click(String selector) throws Exception {
    click(middle(selector));
  }

  void click(Point point) throws Exception {
    drag(point, point);
  }

  void drag(Point from, Point to) throws Exception {
    mouse("mousePressed", from, "left");
    mouse("mouseMoved", to, "left");
    mouse("mouseReleased", to, "left");
    settle();
  }

  void hover(Point point) throws Exception {
    mouse("mouseMoved", point, "none");
  }

  private void mouse(String type, Point point, String button) throws Exception {
    call(
        "Input.dispatchMouseEvent",
        Map.of("type", type, "x", point.x(), "y", point.y(), "button", button, "clickCount", 1));
  }

  /** Puts fingers down, moves them, and lifts them. */
  void swipe(List<Point> from, List<Point> to) throws Exception {
    touch("touchStart", from);
    touch("touchMove", to);
    touch("touchEnd", List.of());
    settle();
  }

  void tap(Point point) throws Exception {
    swipe(List.of(point), List.of(point));
  }

  private void touch(String type, List<Point> fingers) throws Exception {
    List<Map<String, Number>> points =
        IntStream.range(0, fingers.size())
            .mapToObj(
                id ->
                    Map.<String, Number>of(
                        "id", id, "x", fingers.get(id).x(), "y", fingers.get(id).y()))
            .toList();
    call("Input.dispatchTouchEvent", Map.of("type", type, "touchPoints", points));
  }

  void press(String key) throws Exception {
    for (String type : List.of("keyDown", "keyUp")) {
      call(
          "Input.dispatchKeyEvent",
          Map.of(
              "type",
              type,
              "key",
              key,
              "windowsVirtualKeyCode",
              KEY_CODES.get(key),
              "text",
              key.equals("Enter") ? "\r" : ""));
    }
    settle();
  }

  void type(String selector, String text) throws Exception {
    click(selector);
    call("Input.insertText", Map.of("text", text));
    settle();
  }

  /** Goes down a drop-down list with the keyboard, until it shows this text. */
  void select(String selector, String text) throws Exception {
    eval(find(selector) + ".focus()");
    for (int left = eval(find(selector) + ".length").asInt();
        !eval(find(selector) + ".selectedOptions[0].text").asText().contains(text);
        left--) {
      assertThat(left).as(selector + " offers " + text).isPositive();
      press("ArrowDown");
    }
  }

  /** Clicks a button, and returns the file that it saves. */
  Path save(String selector) throws Exception {
    FileUtils.cleanDirectory(downloads.toFile());
    click(selector);
    Callable<List<File>> saved =
        () ->
            Stream.of(
                    downloads
                        .toFile()
                        .listFiles(
                            (folder, name) ->
                                !name.endsWith(".crdownload") && !name.startsWith(".")))
                .filter(file -> file.length() > 0)
                .toList();
    await("a saved file", () -> !saved.call().isEmpty());
    return saved.call().get(0).toPath();
  }

  @Override
  public void close() {
    // Asked to end, it takes its other processes with it, so that its folder can be deleted.
    process.destroy();
    process.onExit().completeOnTimeout(process, PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    process.destroyForcibly();
  }
}
