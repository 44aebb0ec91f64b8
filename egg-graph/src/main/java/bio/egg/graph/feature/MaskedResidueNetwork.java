package bio.egg.graph.feature;

import bio.egg.core.Index;
import bio.egg.core.Ops;
import bio.egg.core.Parameter;
import bio.egg.core.Parameters;
import bio.egg.core.Rows;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.Weights;
import bio.egg.core.internal.nn.Mlp;
import bio.egg.core.internal.tensor.Array;
import bio.egg.core.nn.Step;
import bio.egg.core.train.Objective;
import bio.egg.core.train.Trainer;
import bio.egg.core.train.TrainingSettings;
import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Names a residue from its {@link Neighbourhoods}: the backbones and amino acids around it. It
 * learns from experimental structures alone, with no labels. It is not told which neighbours belong
 * to other chains, so what it learns in proteins' cores holds at their interfaces.
 */
final class MaskedResidueNetwork {
  static final int ACIDS = AminoAcid.values().length;

  private static final int SIGHT = 48;
  private static final int MESSAGE = 64;
  private static final int HIDDEN = 96;

  /** A sum of messages is divided by this, so that it starts near the size of one. */
  private static final double TYPICAL_NEIGHBOURS = 8;

  /** Each epoch shows this many residues of each structure, so that large ones do not dominate. */
  private static final int RESIDUES_SHOWN = 256;

  /** Noise on each coordinate, in angstroms. It hides the marks that refinement leaves. */
  private static final double NOISE = 0.1;

  private static final TrainingSettings SETTINGS =
      TrainingSettings.DEFAULT
          .withEpochs(40)
          .withBatchSize(2)
          .withLearningRate(5e-3)
          .withWeightDecay(0.03);

  private static final Parameters PARAMETERS = new Parameters();
  private static final Mlp MESSAGES =
      new Mlp(
          PARAMETERS.within("messages"), Neighbourhoods.WIDTH + ACIDS, Step.hidden(SIGHT, MESSAGE));
  private static final Mlp NAMING =
      new Mlp(PARAMETERS.within("naming"), MESSAGE, Step.perceptron(HIDDEN, MESSAGE, ACIDS));

  /** The shape of each of its weights. */
  static final Map<String, int[]> SHAPES =
      PARAMETERS.all().stream()
          .collect(
              Collectors.toUnmodifiableMap(
                  Parameter::name, p -> new int[] {p.rows(), p.columns()}));

  private final Weights weights;

  /** The Java engine's weights are on the heap, and need no closing. */
  MaskedResidueNetwork(Map<String, Array> arrays) {
    weights = Weights.of(Pairs.ONE_THREAD, PARAMETERS, arrays);
  }

  /** Returns the weights that it learns from these structures. */
  static Map<String, Array> train(List<Structure> natives) {
    Objective objective =
        new Objective() {
          @Override
          public int size() {
            return natives.size();
          }

          @Override
          public Supplier<Value> stage(Tape tape, int[] examples) {
            return () ->
                Ops.add(
                        Arrays.stream(examples)
                            .mapToObj(i -> Rows.of(loss(tape, natives.get(i))))
                            .toList())
                    .times(1.0 / examples.length);
          }
        };
    try (Weights weights = Weights.random(Pairs.ONE_THREAD, PARAMETERS, SETTINGS.seed())) {
      if (!natives.isEmpty()) {
        new Trainer(SETTINGS, null, new Trainer.Listener() {}, Runnable::run)
            .train(weights, objective, null);
      }
      return weights.toArrays();
    } catch (IOException onlyFromCheckpoints) {
      throw new UncheckedIOException(onlyFromCheckpoints);
    }
  }

  private static Value loss(Tape tape, Structure structure) {
    SplittableRandom random = tape.random();
    float[] xyz = structure.coordinates();
    for (int atom = 0; atom < structure.atomCount(); atom++) {
      for (int axis = 0; axis < 3 && structure.slot(atom) <= Structure.C; axis++) {
        xyz[3 * atom + axis] += (float) (NOISE * random.nextGaussian());
      }
    }
    int[] centres =
        random
            .ints(Math.min(RESIDUES_SHOWN, structure.residueCount()), 0, structure.residueCount())
            .toArray();
    Neighbourhoods around = new Neighbourhoods(structure.withCoordinates(xyz), centres);
    Value logits =
        NAMING.apply(
            pooled(
                messages(tape, structure, around),
                around.weight,
                tape.index(around.centre, centres.length)));
    int[] rowOf = IntStream.range(0, ACIDS * centres.length).map(cell -> cell / ACIDS).toArray();
    Value logs =
        Ops.segmentLogSoftmax(logits.reshape(rowOf.length, 1), tape.index(rowOf, centres.length))
            .reshape(centres.length, ACIDS);
    return logs.times(oneHot(tape, structure, centres)).sum().times(-1.0 / RESIDUES_SHOWN);
  }

  private static Value oneHot(Tape tape, Structure structure, int[] residues) {
    float[] acids = new float[ACIDS * residues.length];
    for (int row = 0; row < residues.length; row++) {
      acids[ACIDS * row + structure.aminoAcid(residues[row]).index()] = 1;
    }
    return tape.constant(acids, residues.length, ACIDS);
  }

  private static Value messages(Tape tape, Structure structure, Neighbourhoods around) {
    int residues = structure.residueCount();
    return MESSAGES.apply(
        List.of(
            Rows.of(tape.constant(around.geometry, around.centre.length, Neighbourhoods.WIDTH)),
            new Rows(
                oneHot(tape, structure, IntStream.range(0, residues).toArray()).times(3),
                tape.index(around.neighbour, residues))),
        null,
        null);
  }

  private static Value pooled(Value messages, float[] weights, Index centres) {
    return Ops.edgeSum(messages.tape().column(weights), Rows.of(messages), centres)
        .times(1 / TYPICAL_NEIGHBOURS);
  }

  /**
   * Returns the logits of the amino acids, row by row: for every residue, and then for some
   * residues again with other weights of their neighbours.
   */
  float[] predict(Structure structure, Neighbourhoods around, int[] again, float[] otherWeights) {
    try (Tape tape = Tape.inference(weights)) {
      Value messages = messages(tape, structure, around);
      Index centres = tape.index(around.centre, structure.residueCount());
      Value all = NAMING.apply(pooled(messages, around.weight, centres));
      Value some =
          NAMING.apply(
              Ops.gather(
                  pooled(messages, otherWeights, centres),
                  tape.index(again, structure.residueCount())));
      return Array.join(List.of(Array.of(all.toArray()), Array.of(some.toArray())));
    }
  }
}
