package bio.egg.ebm;

import bio.egg.core.Ops;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.internal.nn.Losses;

/**
 * Maximum likelihood, with the normalising integral taken on an even grid of logits. A score has
 * one dimension, so this is affordable, and it shapes the density far from the label too, where the
 * paper's noise never falls. Training shifts the grid at random.
 *
 * @param points the size of the grid
 */
record GridLikelihood(int points) implements EnergyLoss {
  /** Checks the size. */
  GridLikelihood {
    if (points < 8) {
      throw new IllegalArgumentException("the grid needs at least 8 points, not " + points);
    }
  }

  @Override
  public Value of(EnergyNetwork network, Value embeddings, float[] labels) {
    Tape tape = embeddings.tape();
    double first = Density.logit(0);
    double step = (Density.logit(Density.POINTS - 1) - first) / (points - 1);
    float[] logits = new float[labels.length * points];
    float[] shares = new float[logits.length];
    for (int i = 0; i < labels.length; i++) {
      double start = first + (tape.isTraining() ? tape.random().nextDouble(-0.5, 0.5) * step : 0);
      double place = (Logits.of(Losses.checkLabel(labels[i])) - start) / step;
      for (int point = 0; point < points; point++) {
        logits[i * points + point] = (float) (start + point * step);
        shares[i * points + point] = (float) Math.max(0, 1 - Math.abs(point - place));
      }
    }
    Value logMass =
        Ops.segmentLogSoftmax(
            network.apply(embeddings, logits), EnergyNetwork.owners(embeddings, logits.length));
    return logMass.times(tape.column(shares)).sum().scale(-1.0 / labels.length, Math.log(step));
  }
}
