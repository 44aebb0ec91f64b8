package bio.egg.assess.internal.pool;

import bio.egg.assess.internal.evidence.View;
import bio.egg.structure.OtherResidue;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Points;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * As much of a model as pools need, in six bytes for each residue: its sequences, and its CB atoms
 * to a sixteenth of an angstrom. Immutable.
 */
public final class Outline {
  private static final float STEPS_PER_ANGSTROM = 16;

  /** CA atoms further apart than this are not neighbours in a chain. */
  private static final float BREAK = 4.5f;

  private final List<String> sequences;
  private final List<String> strands;
  private final int[] starts;
  private final int[] partOfChain;
  private final float[] centre;
  private final short[] steps;
  private final BitSet unseen;

  private Outline(
      List<String> sequences,
      List<String> strands,
      int[] partOfChain,
      float[] centre,
      short[] steps,
      BitSet unseen) {
    // A pool's models share their sequences.
    this.sequences = sequences.stream().map(String::intern).toList();
    this.strands = strands;
    this.partOfChain = partOfChain;
    this.centre = centre;
    this.steps = steps;
    this.unseen = unseen;
    starts = new int[sequences.size() + 1];
    for (int chain = 0; chain < sequences.size(); chain++) {
      starts[chain + 1] = starts[chain] + sequences.get(chain).length();
    }
  }

  /** Outlines a model of which nothing else is known. */
  public static Outline of(Structure structure) {
    return of(structure, View.of(structure));
  }

  /** Outlines a model, whose contacts count only between the chains of a view of it. */
  public static Outline of(Structure structure, View view) {
    int residues = structure.residueCount();
    float[] points =
        structure.coordinates(
            IntStream.range(0, residues).map(structure::representative).toArray());
    double[] middle = Points.centroid(points, 0, residues);
    float[] centre = {Math.round(middle[0]), Math.round(middle[1]), Math.round(middle[2])};
    short[] steps = new short[points.length];
    for (int i = 0; i < points.length; i++) {
      steps[i] =
          (short)
              Math.max(
                  Short.MIN_VALUE,
                  Math.min(
                      Short.MAX_VALUE,
                      Math.round((points[i] - centre[i % 3]) * STEPS_PER_ANGSTROM)));
    }
    int[] parts = new int[structure.chainCount()];
    BitSet unseen = new BitSet();
    unseen.set(0, residues);
    for (int shown = 0; shown < view.structure().residueCount(); shown++) {
      unseen.clear(view.original(shown));
      parts[structure.chainOf(view.original(shown))] = view.structure().chainOf(shown);
    }
    List<String> strands =
        structure.others().stream()
            .filter(other -> other.kind().isNucleotide())
            .collect(
                Collectors.groupingBy(
                    other -> other.id().chain(),
                    Collectors.mapping(OtherResidue::name, Collectors.joining())))
            .values()
            .stream()
            .sorted()
            .toList();
    return new Outline(
        IntStream.range(0, parts.length).mapToObj(chain -> withBreaks(structure, chain)).toList(),
        strands,
        parts,
        centre,
        steps,
        unseen);
  }

  private static String withBreaks(Structure structure, int chain) {
    char[] letters = structure.sequence(chain).toCharArray();
    for (int i = 1; i < letters.length; i++) {
      int before = structure.ca(structure.residueStart(chain) + i - 1);
      int atom = structure.ca(structure.residueStart(chain) + i);
      if (before < 0 || atom < 0 || structure.distanceSquared(before, atom) > BREAK * BREAK) {
        letters[i] = Character.toLowerCase(letters[i]);
      }
    }
    return new String(letters);
  }

  /** Each protein chain's sequence. A lower-case letter marks the first residue after a break. */
  List<String> sequences() {
    return sequences;
  }

  /** The sequences of the nucleic acids, sorted. */
  List<String> strands() {
    return strands;
  }

  int residueCount() {
    return starts[sequences.size()];
  }

  int start(int chain) {
    return starts[chain];
  }

  /** Chains of one part, such as one side, have no contacts with each other. */
  int part(int chain) {
    return partOfChain[chain];
  }

  /** Whether a residue counts: it is ordered, and in one of the sides if there are any. */
  boolean counts(int residue) {
    return !unseen.get(residue);
  }

  float coordinate(int residue, int axis) {
    return centre[axis] + steps[3 * residue + axis] / STEPS_PER_ANGSTROM;
  }

  float[] points(int[] residues) {
    float[] points = new float[3 * residues.length];
    for (int i = 0; i < points.length; i++) {
      points[i] = coordinate(residues[i / 3], i % 3);
    }
    return points;
  }

  /** The form in which a stopped run keeps it. */
  record Stored(
      List<String> sequences,
      List<String> strands,
      List<Integer> parts,
      List<Float> centre,
      String steps,
      String unseen) {}

  @JsonValue
  Stored stored() {
    ByteBuffer bytes = ByteBuffer.allocate(2 * steps.length);
    bytes.asShortBuffer().put(steps);
    Base64.Encoder text = Base64.getEncoder();
    return new Stored(
        sequences,
        strands,
        Arrays.stream(partOfChain).boxed().toList(),
        List.of(centre[0], centre[1], centre[2]),
        text.encodeToString(bytes.array()),
        text.encodeToString(unseen.toByteArray()));
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Outline restored(Stored stored) {
    ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(stored.steps));
    short[] steps = new short[bytes.remaining() / 2];
    bytes.asShortBuffer().get(steps);
    return new Outline(
        stored.sequences,
        stored.strands,
        stored.parts.stream().mapToInt(part -> part).toArray(),
        new float[] {stored.centre.get(0), stored.centre.get(1), stored.centre.get(2)},
        steps,
        BitSet.valueOf(Base64.getDecoder().decode(stored.unseen)));
  }
}
