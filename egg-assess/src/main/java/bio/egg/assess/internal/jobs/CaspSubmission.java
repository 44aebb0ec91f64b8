package bio.egg.assess.internal.jobs;

import bio.egg.assess.Assessment;
import bio.egg.assess.InterfaceEstimate;
import bio.egg.assess.Ranking;
import bio.egg.assess.ResidueEstimate;
import bio.egg.assess.Screen;
import bio.egg.assess.batch.Input;
import bio.egg.structure.ResidueId;
import bio.egg.structure.Status;
import bio.egg.structure.UnscorableException;
import bio.egg.structure.compare.Score;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * One pool's ranking in CASP's QA format.
 *
 * @param author the group's registration code
 */
public record CaspSubmission(String target, String author, Style style) {
  private static final Pattern CASP_NAME = Pattern.compile("(\\w+?)TS\\d+_\\d+o?");
  private static final Pattern NOT_IN_A_WORD = Pattern.compile("[\\s\\p{Cntrl}:#]");
  private static final Pattern PLAIN_CHAIN = Pattern.compile("[A-Za-z]+");
  private static final int WIDTH = 100;

  /** What follows a model's name. */
  public enum Style {
    /** CASP15 and CASP16: the TM-score as SCORE, and QS-best as QSCORE. */
    QMODE_1,
    /** The same, and each interface residue's chance of being in the true interface. */
    QMODE_2,
    /** The TM-score, and the accuracy of each pair of chains. */
    CASP17
  }

  /** Makes one word each of the target and the author. */
  public CaspSubmission {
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
      throw new UnscorableException(
          Status.INVALID, "a CASP QA file holds one target, but these are models of " + targets);
    }
    Path folder = Path.of(inputs.get(0).name()).toAbsolutePath().normalize().getParent();
    return !targets.isEmpty()
        ? targets.get(0)
        : folder == null || folder.getFileName() == null
            ? "unknown"
            : folder.getFileName().toString();
  }

  /** Writes the file, and returns the number of models that failed and have no line. */
  public int write(Screen screen, int threads, OutputStream stream) throws IOException {
    List<Ranking.Entry> entries =
        screen.rankings().stream()
            .flatMap(ranking -> ranking.entries().stream())
            .flatMap(entry -> Stream.concat(Stream.of(entry), entry.copies().stream()))
            .sorted(
                Comparator.comparing(Ranking.Entry::name).thenComparingInt(Ranking.Entry::number))
            .toList();
    Map<Ranking.Entry, List<String>> local =
        style == Style.QMODE_1 ? Map.of() : screen.revisit(entries, threads, this::localWords);
    Map<String, String> names =
        names(entries.stream().map(Ranking.Entry::name).distinct().toList());
    Writer out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8));
    out.write(
        "PFRMAT QA\nTARGET %s\nAUTHOR %s\nMETHOD EGG for Java: graph networks, weighed with the pool's agreement\nMODEL 1\n%s"
            .formatted(
                target,
                author,
                style == Style.CASP17 ? "" : style.name().replace('_', ' ') + "\n"));
    int failures = screen.failures().size();
    for (Ranking.Entry entry : entries) {
      if (style != Style.QMODE_1 && !local.containsKey(entry)) {
        failures++;
        continue;
      }
      out.write(
          line(
              names.get(entry.name()) + (entry.number() == 1 ? "" : "_model" + entry.number()),
              entry,
              local.getOrDefault(entry, List.of())));
    }
    out.append("END\n").flush();
    return failures;
  }

  /** A model goes by its file's name, with as much of its path as sets it apart from the others. */
  private static Map<String, String> names(List<String> paths) {
    int shared =
        FilenameUtils.getFullPath(StringUtils.getCommonPrefix(paths.toArray(String[]::new)))
            .length();
    List<UnaryOperator<String>> forms =
        List.of(
            Input::stem,
            path -> FilenameUtils.getFullPath(path).substring(shared) + Input.stem(path),
            path -> path.substring(shared),
            path -> path.substring(shared) + "_" + (paths.indexOf(path) + 1));
    Map<String, String> names = new HashMap<>();
    for (UnaryOperator<String> form : forms) {
      Set<String> taken = new HashSet<>(names.values());
      paths.stream()
          .filter(path -> !names.containsKey(path))
          .collect(Collectors.groupingBy(path -> word(form.apply(path))))
          .forEach(
              (name, owners) -> {
                if (owners.size() == 1 && !taken.contains(name)) {
                  names.put(owners.get(0), name);
                }
              });
    }
    return names;
  }

  private List<String> localWords(Assessment assessment) {
    if (style == Style.CASP17) {
      return assessment.interfaces().stream()
          .filter(pair -> pair.contacts() > 0 && !Double.isNaN(pair.accuracy()))
          .map(CaspSubmission::token)
          .toList();
    }
    return assessment.residues().stream()
        .filter(residue -> residue.interfaceProbability().isPresent())
        .map(CaspSubmission::token)
        .toList();
  }

  private static String token(InterfaceEstimate pair) {
    String chains = pair.firstChain() + pair.secondChain();
    if (!chains.matches("[A-Za-z0-9]{2}")) {
      throw new UnscorableException(
          Status.INVALID,
          "CASP17's format has no way to name the chains "
              + pair.firstChain()
              + " and "
              + pair.secondChain());
    }
    return String.format(Locale.ROOT, "%s:%.4f", chains, pair.accuracy());
  }

  private static String token(ResidueEstimate residue) {
    ResidueId id = residue.id();
    if (id.insertionCode() != ' ' || !PLAIN_CHAIN.matcher(id.chain()).matches()) {
      throw new UnscorableException(
          Status.INVALID, "QMODE 2 has no way to name residue " + id + "; use QMODE 1");
    }
    return String.format(
        Locale.ROOT,
        "%s%d:%.4f",
        id.chain(),
        id.number(),
        residue.interfaceProbability().orElseThrow());
  }

  /** The name and the scores stay on one line, however long the name is. */
  private String line(String name, Ranking.Entry entry, List<String> local) {
    StringBuilder text = new StringBuilder(name + " " + score(entry, Score.TM_SCORE));
    if (style == Style.CASP17) {
      return (text + " " + String.join(", ", local)).strip() + "\n";
    }
    text.append(' ').append(score(entry, Score.QS_BEST));
    int lineStart = 0;
    for (String word : local) {
      boolean full = text.length() - lineStart + 1 + word.length() > WIDTH;
      lineStart = full ? text.length() + 1 : lineStart;
      text.append(full ? '\n' : ' ').append(word);
    }
    return text.append('\n').toString();
  }

  private static String score(Ranking.Entry entry, Score score) {
    return entry
        .estimate(score)
        .map(estimate -> String.format(Locale.ROOT, "%.6f", estimate.value()))
        .orElse("X");
  }

  private static String word(String text) {
    return NOT_IN_A_WORD.matcher(text).replaceAll("_");
  }
}
