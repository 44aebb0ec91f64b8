package bio.egg.report.internal;

import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.Superposition;
import bio.egg.structure.compare.Reference;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Lays a model on the best of its pool, so that any two can be overlaid. It fits one chain, the
 * longest: a fit of the whole would leave two different poses matching nowhere.
 *
 * @param chain its name in the best model
 */
record ChainFit(String chain, RigidMotion motion) {
  private static final int ROUNDS = 4;
  private static final int FEWEST_POINTS = 3;

  /** The fit, unless the two have too little in common or are too large to compare. */
  static Optional<ChainFit> of(Structure model, Structure best) {
    int[] partners;
    try {
      partners =
          model.equals(best)
              ? IntStream.range(0, model.residueCount()).toArray()
              : Reference.of(best).compare(model).residuePairing();
    } catch (StructureException e) {
      return Optional.empty();
    }
    int chain =
        IntStream.range(0, best.chainCount())
            .boxed()
            .max(Comparator.comparingInt(best::chainLength))
            .orElseThrow();
    int[] paired =
        IntStream.range(0, partners.length)
            .filter(residue -> partners[residue] >= 0 && best.chainOf(partners[residue]) == chain)
            .toArray();
    if (paired.length < FEWEST_POINTS) {
      return Optional.empty();
    }
    float[] moving = model.coordinates(IntStream.of(paired).map(model::representative).toArray());
    float[] fixed =
        best.coordinates(
            IntStream.of(paired).map(residue -> best.representative(partners[residue])).toArray());
    RigidMotion motion = RigidMotion.fit(moving, fixed);
    for (int round = 0; round < ROUNDS; round++) {
      motion = fitCloserHalf(moving, fixed, motion);
    }
    return Optional.of(new ChainFit(best.chainName(chain), motion));
  }

  /** Loose tails and loops then have no say in the fit. */
  private static RigidMotion fitCloserHalf(float[] moving, float[] fixed, RigidMotion motion) {
    int count = moving.length / 3;
    Superposition fit = new Superposition();
    IntStream.range(0, count)
        .boxed()
        .sorted(Comparator.comparingDouble(point -> motion.distanceSquared(moving, fixed, point)))
        .limit(Math.max(FEWEST_POINTS, count / 2))
        .forEach(point -> fit.add(moving, point, fixed, point));
    return fit.motion();
  }

  /** Writes the motion as three rows, each a row of the rotation and then a shift. */
  void write(ObjectNode node) {
    ArrayNode rows = node.put("chain", chain).putArray("rows");
    double[] shift = motion.apply(new double[3]);
    for (int row = 0; row < 3; row++) {
      ArrayNode values = rows.addArray();
      for (int column = 0; column < 3; column++) {
        double[] axis = new double[3];
        axis[column] = 1;
        values.add(motion.apply(axis)[row] - shift[row]);
      }
      values.add(shift[row]);
    }
  }
}
