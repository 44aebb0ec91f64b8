package bio.egg.study.internal;

import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Input;
import bio.egg.assess.table.Table;
import bio.egg.assess.table.TableException;
import bio.egg.piscore.features.Interface;
import bio.egg.piscore.features.Thresholds;
import bio.egg.piscore.internal.measure.Conservation;
import bio.egg.piscore.internal.measure.Interfaces;
import bio.egg.structure.NeighborSearch;
import bio.egg.structure.Sides;
import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.Structures;
import bio.egg.structure.compare.InterfaceSimilarity;
import bio.egg.structure.compare.Reference;
import bio.egg.study.internal.LabelledInterface.Kind;
import bio.egg.study.internal.LabelledInterface.Origin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that make one of PI-score's data sets, chosen from a table with the columns {@code
 * file} and {@code target}, and as a rule {@code family}.
 */
final class InterfaceSets {
  /** Two interfaces of one structure with this iAlign-like score are taken for copies. */
  private static final double SIMILAR = 0.7;

  private static final double RESIDUE_CONTACT = 5;
  private static final double FAR = 4;
  private static final double RIGHT_QS = 0.7;
  private static final double WRONG_QS = 0.2;

  private static final Rule DECOYS = InterfaceSets::decoyKind;

  /** What became of the files. */
  record Measured(List<LabelledInterface> interfaces, int failures) {}

  /** Says which data set a row belongs in, if any. */
  @FunctionalInterface
  private interface Rule {
    @Nullable Kind of(Table.Line line) throws TableException;
  }

  /**
   * A file to measure.
   *
   * @param reference a decoy's native, where the table names it
   */
  private record Source(Origin origin, Optional<Path> reference) {}

  private final Map<Path, Source> files;

  private InterfaceSets(Map<Path, Source> files) {
    this.files = files;
  }

  /** PD1: the rows whose {@code kind}, if there is that column, is {@code native}. */
  static InterfaceSets natives(Path table) throws IOException {
    return read(
        table,
        line ->
            line.optionalText("kind").orElse("native").equalsIgnoreCase("native")
                ? Kind.PD1
                : null);
  }

  /**
   * PD2 and ND, from the table of {@code egg decoys}. Wrong poses with too high an fNal for ND make
   * a set of their own.
   *
   * @param perTarget the most decoys near the native, and the most far from it, to draw for a
   *     target
   */
  static InterfaceSets decoys(Path table, int perTarget, long seed) throws IOException {
    List<Map.Entry<Path, Source>> all =
        new ArrayList<>(read(table, DECOYS, "fnal", "irmsd").files.entrySet());
    Collections.shuffle(all, new Random(seed));
    Map<String, Integer> drawn = new HashMap<>();
    Map<Path, Source> chosen = new TreeMap<>();
    for (Map.Entry<Path, Source> file : all) {
      Origin origin = file.getValue().origin();
      if (drawn.merge((origin.kind() == Kind.PD2) + origin.target(), 1, Integer::sum)
          <= perTarget) {
        chosen.put(file.getKey(), file.getValue());
      }
    }
    return new InterfaceSets(chosen);
  }

  private static @Nullable Kind decoyKind(Table.Line line) throws TableException {
    double irmsd = line.numberOrNaN("irmsd");
    Kind kind = byThresholds(line.numberOrNaN("fnal"), irmsd);
    return kind == null && irmsd > FAR ? Kind.MISPLACED : kind;
  }

  private static @Nullable Kind byThresholds(double fnal, double irmsd) {
    return fnal >= 0.7 && irmsd <= 3 ? Kind.PD2 : fnal < 0.3 && irmsd > FAR ? Kind.ND : null;
  }

  /**
   * The clearly right and clearly wrong models of real predictors, less those whose {@code set} is
   * {@code disputed}.
   */
  static InterfaceSets models(Path table) throws IOException {
    return read(
        table,
        line -> {
          double qsBest =
              line.optionalText("set").orElse("").equalsIgnoreCase("disputed")
                  ? Double.NaN
                  : line.numberOrNaN("qs_best");
          return qsBest > RIGHT_QS ? Kind.RIGHT : qsBest < WRONG_QS ? Kind.WRONG : null;
        },
        "qs_best");
  }

  /**
   * Pools to test on: the labelled rows whose {@code set}, if there is that column, starts with
   * {@code casp}.
   */
  static InterfaceSets pools(Path table) throws IOException {
    return read(
        table,
        line ->
            line.optionalText("set").orElse("casp").toLowerCase(Locale.ROOT).startsWith("casp")
                    && line.numberOrNaN("qs_best") >= 0
                ? Kind.POOL
                : null,
        "qs_best");
  }

  private static InterfaceSets read(Path table, Rule rule, String... columns) throws IOException {
    Map<Path, Source> files = new TreeMap<>();
    for (Table.Line line :
        Table.read(
                table,
                Stream.concat(Stream.of("file", "target"), Stream.of(columns))
                    .toArray(String[]::new))
            .lines()) {
      Kind kind = rule.of(line);
      if (kind != null) {
        String target = line.text("target");
        Origin origin =
            new Origin(
                kind,
                line.text("file"),
                target,
                line.optionalText("family").orElse(target),
                line.optionalText("method").orElse("unknown"),
                line.numberOrNaN("qs_best"));
        boolean decoy = rule.equals(DECOYS) && line.optionalText("reference").isPresent();
        files.put(
            line.path("file"),
            new Source(origin, decoy ? Optional.of(line.path("reference")) : Optional.empty()));
      }
    }
    if (files.isEmpty()) {
      throw new TableException(table, "no row qualifies for the data set");
    }
    return new InterfaceSets(files);
  }

  /** The number of files. */
  int size() {
    return files.size();
  }

  /**
   * Measures every interface of the files. Similar ones within a native are taken once. In a decoy
   * of more than two chains each interface is labelled against the same chains of the native. Other
   * training models have only one label, so those of more than two chains are left out.
   */
  Measured measure(Conservation conservation, int threads, Runnable afterEach) throws IOException {
    Interfaces interfaces = new Interfaces(Thresholds.ANY_CONTACT, conservation);
    List<LabelledInterface> all = new ArrayList<>();
    int failures =
        new Batch(files.keySet().stream().map(Input::of).toList(), threads, afterEach)
            .run(
                file ->
                    measure(
                        interfaces, Structures.read(file), Objects.requireNonNull(files.get(file))),
                (input, found) -> all.addAll(found));
    return new Measured(all, failures);
  }

  private static List<LabelledInterface> measure(
      Interfaces interfaces, Structure structure, Source source) throws StructureException {
    Origin origin = source.origin();
    Optional<Path> reference = source.reference().filter(path -> structure.chainCount() > 2);
    if (reference.isEmpty() && !labelsEveryInterface(origin, structure)) {
      return List.of();
    }
    Structure truth = reference.isPresent() ? Structures.read(reference.get()) : null;
    List<LabelledInterface> found = new ArrayList<>();
    List<Structure> kept = new ArrayList<>();
    for (Interface contact : interfaces.of(structure)) {
      Sides sides = contact.sides();
      Structure pair = structure.selectChains(sides.chains());
      Kind kind = truth == null ? origin.kind() : pairKind(pair, truth);
      // A far decoy's unmoved chains only repeat the near decoys' interfaces.
      if (kind == null
          || (kind == Kind.PD2) != (origin.kind() == Kind.PD2)
          || ((kind == Kind.PD1 || truth != null) && resemblesAny(pair, kept))) {
        continue;
      }
      kept.add(pair);
      boolean large =
          Thresholds.PAPER.admit(
              Math.min(contact.residuesA().size(), contact.residuesB().size()),
              Math.min(pair.chainLength(0), pair.chainLength(1)));
      found.add(
          new LabelledInterface(
              origin.in(kind), sides, large, contactLetters(pair), contact.features()));
    }
    return found;
  }

  private static boolean labelsEveryInterface(Origin origin, Structure structure) {
    return switch (origin.kind()) {
      case PD1, POOL -> true;
      case PD2, ND, RIGHT, WRONG -> structure.chainCount() == 2;
      case MISPLACED -> structure.chainCount() == 2 && origin.qsBest() < WRONG_QS;
    };
  }

  /** Two chains that do not touch in the native have no similarity to it, and are negative. */
  private static @Nullable Kind pairKind(Structure pair, Structure truth)
      throws StructureException {
    InterfaceSimilarity similarity =
        Reference.of(truth.selectChains(pair.chainNames())).compare(pair).interfaceSimilarity();
    return Double.isNaN(similarity.fnal())
        ? Kind.ND
        : byThresholds(similarity.fnal(), similarity.irmsd());
  }

  private static boolean resemblesAny(Structure pair, List<Structure> others)
      throws StructureException {
    Reference reference = Reference.of(pair);
    for (Structure other : others) {
      try {
        if (reference.compare(other).interfaceSimilarity().score() >= SIMILAR) {
          return true;
        }
      } catch (StructureException e) {
        if (e.status() != Status.NO_SHARED_CHAIN) {
          throw e;
        }
      }
    }
    return false;
  }

  private static String contactLetters(Structure pair) {
    Map<Long, String> contacts = new TreeMap<>();
    NeighborSearch.of(pair, RESIDUE_CONTACT)
        .forEachPair(
            (one, other, squared) -> {
              if (pair.chainOfAtom(one) != pair.chainOfAtom(other)) {
                int first = pair.residueOf(one);
                int second = pair.residueOf(other);
                // Both residues in one key, which orders the pairs.
                contacts.put(
                    (long) first << 32 | second,
                    "" + pair.aminoAcid(first).letter() + pair.aminoAcid(second).letter());
              }
            });
    return String.join("", contacts.values());
  }
}
