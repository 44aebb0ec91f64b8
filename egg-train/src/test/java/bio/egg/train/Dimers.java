package bio.egg.train;

import bio.egg.assess.Fixtures;
import bio.egg.structure.Structure;
import bio.egg.structure.compare.Score;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A small data set to train on. */
final class Dimers {
  private Dimers() {}

  /** Writes twelve small dimers of four families, pulled ever further apart, and their labels. */
  static DataSet pulledApart(Path folder) throws IOException {
    // A stored checkpoint knows these files by their bytes, which had no B-factors.
    Structure small =
        Fixtures.keeping(Fixtures.read("1hpv.pdb.gz"), residue -> residue % 99 < 30, slot -> true);
    List<Example> examples = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      int step = i / 4;
      Path file =
          Fixtures.write(
              Fixtures.shaken(Fixtures.pulled(small, step * 1.5), 0.2, i),
              folder.resolve("model" + i + ".pdb"));
      String family = "f" + i % 4;
      examples.add(
          i < 4
              ? Example.ofNative(file, family, family)
              : new Example(
                  file,
                  family,
                  family,
                  "pulled",
                  Map.of(Score.TM_SCORE, 1 - step * 0.2, Score.QS_BEST, 1 - step * 0.45),
                  examples.get(i % 4).file()));
    }
    return new DataSet(examples);
  }
}
