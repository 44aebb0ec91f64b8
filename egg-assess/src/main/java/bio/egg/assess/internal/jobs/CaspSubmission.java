package bio.egg.assess.internal.jobs;

import bio.egg.assess.Assessment;
import bio.egg.assess.Egg;
import bio.egg.assess.ResidueEstimate;
import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Input;
import bio.egg.assess.internal.read.PredictionReader;
import bio.egg.structure.ResidueId;
import bio.egg.structure.Status;
import bio.egg.structure.UnscorableException;
import bio.egg.structure.compare.Score;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/**
 * Scores in the QA format of CASP15 and CASP16: the TM-score as SCORE, and QS-best as QSCORE.
 *
 * @param author the group's registration code
 * @param mode 1, or 2 to add each interface residue's chance of being in the true interface
 */
public record CaspSubmission(String target, String author, int mode) {
  private static final Pattern CASP_NAME = Pattern.compile("(\\w+?)TS\\d+_\\d+o?");
  private static final Pattern NOT_IN_A_WORD = Pattern.compile("[\\s\\p{Cntrl}:#]");
  private static final Pattern PLAIN_CHAIN = Pattern.compile("[A-Za-z]+");
  private static final int WIDTH = 100;

  /** Checks the mode, and makes one word each of the target and the author. */
  public CaspSubmission {
    if (mode != 1 && mode != 2) {
      throw new IllegalArgumentException("QMODE is 1 or 2, not " + mode);
    }
    target = word(target);
    author = word(author);
  }

  /** The target that the models' CASP names give, or else the name of the first one's folder. */
  public static String targetOf(List<Input> inputs) {
    List<String> targets =
        inputs.stream()
            .map(input -> CASP_NAME.matcher(Input.stem(input.name())))
            .filter(Matcher::matches)
            .map(name -> name.group(1))
            .distinct()
            .toList();
    if (targets.size() > 1) {
      throw new IllegalArgumentException(
          "a CASP QA file holds one target, but these are models of " + targets);
    }
    Path folder = Path.of(inputs.get(0).name()).toAbsolutePath().normalize().getParent();
    return !targets.isEmpty()
        ? targets.get(0)
        : folder == null || folder.getFileName() == null
            ? "unknown"
            : folder.getFileName().toString();
  }

  /**
   * Scores a batch and writes the file. Returns the number of inputs that failed and have no line.
   */
  public int write(Egg egg, Batch batch, OutputStream stream) throws IOException {
    Writer out = new OutputStreamWriter(stream, StandardCharsets.UTF_8);
    out.write(
        "PFRMAT QA\nTARGET "
            + target
            + "\nAUTHOR "
            + author
            + "\nMETHOD EGG for Java, a graph network on the structure alone\nMODEL 1\nQMODE "
            + mode
            + "\n");
    Set<String> names = new HashSet<>();
    int[] lost = {0};
    int failures =
        batch.run(
            PredictionReader.structuresOnly().results(model -> words(egg.assess(model))),
            (input, models) -> {
              String name = word(Input.stem(input.name()));
              if (!names.add(name)) {
                LoggerFactory.getLogger(CaspSubmission.class)
                    .warn("{}: an earlier model is also named {}", input.name(), name);
                lost[0]++;
                return;
              }
              for (int i = 0; i < models.size(); i++) {
                List<String> words = models.get(i).value();
                if (words == null) {
                  lost[0]++;
                } else {
                  out.write(wrapped(i == 0 ? name : name + "_model" + (i + 1), words));
                }
              }
              out.flush();
            });
    out.append("END\n").flush();
    return failures + lost[0];
  }

  private List<String> words(Assessment assessment) {
    List<String> words = new ArrayList<>();
    for (Score score : List.of(Score.TM_SCORE, Score.QS_BEST)) {
      words.add(
          assessment
              .estimate(score)
              .map(estimate -> String.format(Locale.ROOT, "%.6f", estimate.value()))
              .orElse("X"));
    }
    if (mode == 2) {
      for (ResidueEstimate residue : assessment.residues()) {
        residue.interfaceProbability().ifPresent(chance -> words.add(token(residue.id(), chance)));
      }
    }
    return words;
  }

  private static String token(ResidueId id, double chance) {
    if (id.insertionCode() != ' ' || !PLAIN_CHAIN.matcher(id.chain()).matches()) {
      throw new UnscorableException(
          Status.INVALID, "QMODE 2 has no way to name residue " + id + "; use QMODE 1");
    }
    return String.format(Locale.ROOT, "%s%d:%.4f", id.chain(), id.number(), chance);
  }

  /** The name and both scores stay on one line, however long the name is. */
  private static String wrapped(String name, List<String> words) {
    StringBuilder text = new StringBuilder(name);
    int lineStart = 0;
    for (int i = 0; i < words.size(); i++) {
      boolean full = i >= 2 && text.length() - lineStart + 1 + words.get(i).length() > WIDTH;
      lineStart = full ? text.length() + 1 : lineStart;
      text.append(full ? '\n' : ' ').append(words.get(i));
    }
    return text.append('\n').toString();
  }

  private static String word(String text) {
    return NOT_IN_A_WORD.matcher(text).replaceAll("_");
  }
}
