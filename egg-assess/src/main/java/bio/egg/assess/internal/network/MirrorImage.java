package bio.egg.assess.internal.network;

import bio.egg.structure.Prediction;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.UnscorableException;
import bio.egg.structure.compare.Reference;
import bio.egg.structure.compare.Score;
import bio.egg.structure.decoy.GrossErrors;
import bio.egg.structure.internal.geometry.Angles;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A model that is the mirror image of a protein, as distance geometry or a wrong sign in a script
 * can give. It has every distance of its reflection, and so the same QS-best and lDDT: the networks
 * judge that. Its TM-score is at most about that between the two images.
 */
final class MirrorImage {
  /** In proteins about one residue in twenty has a positive phi, glycine aside. */
  private static final double POSITIVE_SHARE = 0.75;

  private static final int FEWEST_RESIDUES = 10;

  private MirrorImage() {}

  /** Returns whether the backbone winds the wrong way. */
  static boolean is(Structure s) {
    double[] phis =
        IntStream.range(1, s.residueCount())
            .filter(r -> s.bondedToNext(r - 1) && s.aminoAcid(r).letter() != 'G')
            .mapToDouble(r -> Angles.dihedral(s, s.c(r - 1), s.n(r), s.ca(r), s.c(r)))
            .filter(phi -> !Double.isNaN(phi))
            .toArray();
    return phis.length >= FEWEST_RESIDUES
        && Arrays.stream(phis).filter(phi -> phi > 0).count() > POSITIVE_SHARE * phis.length;
  }

  /** Returns the networks' outputs for a mirror image, from those for its reflection. */
  static List<NetworkOutput> judge(
      Prediction mirrored, Function<Prediction, List<NetworkOutput>> networks) {
    Structure reflection = GrossErrors.mirrored(mirrored.structure()).structure();
    List<NetworkOutput> outputs =
        networks.apply(
            new Prediction(
                mirrored.name(),
                mirrored.number(),
                mirrored.file(),
                reflection,
                mirrored.confidence()));
    double limit;
    try {
      limit = Reference.of(reflection).compare(mirrored.structure()).tmScore();
    } catch (StructureException e) {
      throw new UnscorableException(
          e.status(), "it is the mirror image of a protein, and " + e.getMessage());
    }
    return outputs.stream()
        .map(
            output -> {
              Map<Score, Distribution> scores = new EnumMap<>(output.scores());
              scores.computeIfPresent(Score.TM_SCORE, (score, estimate) -> estimate.atMost(limit));
              return new NetworkOutput(scores, output.local(), output.embedding());
            })
        .toList();
  }
}
