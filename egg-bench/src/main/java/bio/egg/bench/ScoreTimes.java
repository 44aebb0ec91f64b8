package bio.egg.bench;

import bio.egg.assess.Egg;
import bio.egg.assess.Model;
import bio.egg.core.Engine;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** Times warm reading, or the whole way from a file to a score, for the peers' scripts. */
public final class ScoreTimes {
  private ScoreTimes() {}

  /** Takes {@code read} or an engine, the threads, seconds for each timing, and files. */
  public static void main(String[] args) {
    double seconds = Double.parseDouble(args[2]);
    List<String> files = List.of(args).subList(3, args.length);
    if (args[0].equals("read")) {
      files.forEach(file -> Clock.report(file, seconds, () -> read(file)));
      return;
    }
    try (Engine engine = Engine.open(args[0], Integer.parseInt(args[1]))) {
      // On one thread, so that the JIT compiler has a processor until it is done.
      Egg single = Egg.of(Model.bundled(), Engine.java(1));
      Clock.settle(() -> single.assess(read(files.get(0))));
      Egg egg = Egg.of(Model.bundled(), engine);
      for (String file : files) {
        Clock.report(file, seconds, () -> egg.assess(read(file)).qsBest().interval(0.9));
      }
    }
  }

  private static Structure read(String file) {
    try {
      return Structures.read(Path.of(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
