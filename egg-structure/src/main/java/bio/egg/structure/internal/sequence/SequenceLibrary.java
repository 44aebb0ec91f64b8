package bio.egg.structure.internal.sequence;

import bio.egg.structure.Structure;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Alignments, profiles or predictions, each found for a chain by its sequence and never by a name.
 * Immutable.
 *
 * <p>A chain fits a sequence that holds all its residues in order. The sequence may go on at either
 * end, and wherever the chain is broken or its numbering jumps. X stands for any residue. Of
 * several that fit, the shortest is taken, and then the first.
 *
 * @param <T> what is known about each sequence
 */
public final class SequenceLibrary<T extends Sequenced> {
  /** Reads one file. */
  @FunctionalInterface
  public interface Reader<T> {
    /** Returns the file's entries. */
    List<T> read(Path file) throws SequenceException;
  }

  /** The entry for a chain, and where each of the chain's residues lies in its sequence. */
  public static final class Match<T> {
    private final T entry;
    private final int[] positions;

    private Match(T entry, int[] positions) {
      this.entry = entry;
      this.positions = positions;
    }

    /** The entry that fits. */
    public T entry() {
      return entry;
    }

    /** The position in the entry of the chain's i-th residue, both from 0. */
    public int position(int i) {
      return positions[i];
    }
  }

  private static final Pattern COLABFOLD_SEARCH =
      Pattern.compile("(.+)_(env|all|nofilter|pair[a-z]*)(-[a-z]+)?");
  private static final float BREAK_SQUARED = 4.5f * 4.5f;

  private final String kind;
  private final List<T> entries;

  /** Holds entries; {@code kind}, such as "profile", is what errors call one. */
  public SequenceLibrary(String kind, List<T> entries) {
    this.kind = kind;
    this.entries =
        entries.stream().sorted(Comparator.comparingInt(e -> e.sequence().length())).toList();
  }

  /**
   * Reads files, and from folders the files whose names end in one of {@code extensions}, such as
   * "a3m|sto", in either case and packed or not.
   */
  public static <T extends Sequenced> SequenceLibrary<T> read(
      String kind, List<Path> paths, String extensions, Reader<T> reader) throws IOException {
    Pattern wanted = Pattern.compile("(?i)[^.].*\\.(" + extensions + ")(\\.gz|\\.zst)?");
    List<T> entries = new ArrayList<>();
    for (Path path : paths) {
      List<Path> files = List.of(path);
      if (Files.isDirectory(path)) {
        try (Stream<Path> all = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
          files =
              all.filter(Files::isRegularFile)
                  .filter(file -> wanted.matcher(String.valueOf(file.getFileName())).matches())
                  .filter(file -> !isMergedElsewhere(path, file))
                  .sorted()
                  .toList();
        }
        if (files.isEmpty()) {
          throw new SequenceException(
              path
                  + ": no "
                  + kind
                  + " here; names must end in ."
                  + extensions.replace("|", ", ."));
        }
      }
      for (Path file : files) {
        entries.addAll(reader.read(file));
      }
    }
    return new SequenceLibrary<>(kind, entries);
  }

  /** ColabFold keeps each search in job_env/ or job_pairgreedy/, and merges them all in job.a3m. */
  private static boolean isMergedElsewhere(Path given, Path file) {
    Path folder = file.getParent();
    if (folder == null || folder.equals(given)) {
      return false;
    }
    Matcher search = COLABFOLD_SEARCH.matcher(String.valueOf(folder.getFileName()));
    return search.matches() && Files.isRegularFile(folder.resolveSibling(search.group(1) + ".a3m"));
  }

  /** Reads alignments from files and folders. */
  public static SequenceLibrary<Alignment> alignments(List<Path> paths) throws IOException {
    return read("alignment", paths, Profile.ALIGNMENT_EXTENSIONS, Alignment::readAll);
  }

  /** Reads profiles, or computes them from alignments, from files and folders. */
  public static SequenceLibrary<Profile> profiles(List<Path> paths) throws IOException {
    return read("profile", paths, "pssm|" + Profile.ALIGNMENT_EXTENSIONS, Profile::readAll);
  }

  /** The entries, shortest first. */
  public List<T> entries() {
    return entries;
  }

  /** Returns what fits a chain, if anything does. */
  public Optional<Match<T>> find(Structure structure, int chain) {
    for (T entry : entries) {
      for (boolean byNumber : new boolean[] {true, false}) {
        int[] positions = new int[structure.chainLength(chain)];
        if (place(structure, chain, entry.sequence(), byNumber, positions)) {
          return Optional.of(new Match<>(entry, positions));
        }
      }
    }
    return Optional.empty();
  }

  /** Returns what fits a chain, or fails with a message that names the chain. */
  public Match<T> match(Structure structure, int chain) throws SequenceException {
    String sequence = structure.sequence(chain);
    return find(structure, chain)
        .orElseThrow(
            () ->
                new SequenceException(
                    "no %s of the %d given is for the sequence of chain %s (%d residues, from %.12s)"
                        .formatted(
                            kind,
                            entries.size(),
                            structure.chainName(chain),
                            sequence.length(),
                            sequence)));
  }

  /**
   * Places each unbroken piece as early as it fits, which finds a placement if there is one. With
   * {@code byNumber}, the place that the residue numbers suggest is tried first.
   */
  private static boolean place(
      Structure structure, int chain, String target, boolean byNumber, int[] positions) {
    int first = structure.residueStart(chain);
    int free = 0;
    int shift = -1;
    for (int start = first, end; start < structure.residueEnd(chain); start = end) {
      end = start + 1;
      while (end < structure.residueEnd(chain) && follows(structure, end)) {
        end++;
      }
      int at = structure.residueNumber(start) + shift;
      if (!byNumber || at < free || !fits(structure, start, end, target, at)) {
        for (at = free; !fits(structure, start, end, target, at); at++) {
          if (at >= target.length()) {
            return false;
          }
        }
      }
      for (int residue = start; residue < end; residue++) {
        positions[residue - first] = at++;
      }
      free = at;
      shift = at - 1 - structure.residueNumber(end - 1);
    }
    return true;
  }

  private static boolean follows(Structure structure, int residue) {
    int before = structure.ca(residue - 1);
    int own = structure.ca(residue);
    return structure.residueNumber(residue) - structure.residueNumber(residue - 1) <= 1
        && (before < 0 || own < 0 || structure.distanceSquared(before, own) < BREAK_SQUARED);
  }

  private static boolean fits(Structure structure, int start, int end, String target, int at) {
    if (at > target.length() - (end - start)) {
      return false;
    }
    for (int residue = start; residue < end; residue++) {
      char own = structure.aminoAcid(residue).letter();
      char other = target.charAt(at + residue - start);
      if (own != other && own != 'X' && other != 'X') {
        return false;
      }
    }
    return true;
  }
}
