package example;

import bio.egg.assess.Assessment;
import bio.egg.assess.Egg;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** Prints the estimated TM-score of the file that is named. */
public final class ScoreOne {
  public static void main(String[] args) throws IOException {
    Assessment assessment = Egg.load().assess(Structures.read(Path.of(args[0])));
    System.out.printf(Locale.ROOT, "%.6f%n", assessment.tmScore().value());
  }
}
