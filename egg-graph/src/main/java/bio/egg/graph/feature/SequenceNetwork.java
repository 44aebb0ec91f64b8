package bio.egg.graph.feature;

import bio.egg.core.Engine;
import bio.egg.core.Parameters;
import bio.egg.core.Rows;
import bio.egg.core.Tape;
import bio.egg.core.Value;
import bio.egg.core.Weights;
import bio.egg.core.internal.nn.Linear;
import bio.egg.core.internal.nn.Losses;
import bio.egg.core.internal.tensor.Array;
import bio.egg.core.train.Objective;
import bio.egg.core.train.Trainer;
import bio.egg.core.train.TrainingSettings;
import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.secondary.Dssp;
import bio.egg.structure.internal.secondary.LocalStructure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Predicts secondary structure and exposure from one sequence: three convolutions that together see
 * 33 residues. Immutable.
 */
public final class SequenceNetwork {
  /**
   * The states along a chain.
   *
   * @param secondary H, E or C for each residue
   * @param exposure e for an exposed residue and b for a buried one
   */
  public record States(String sequence, String secondary, String exposure) {
    /** Returns what a chain of a structure shows. */
    public static States of(LocalStructure local, int chain) {
      Structure structure = local.structure();
      StringBuilder exposure = new StringBuilder();
      for (int r = structure.residueStart(chain); r < structure.residueEnd(chain); r++) {
        exposure.append(local.accessibility(r) >= LocalStructure.EXPOSED ? 'e' : 'b');
      }
      return new States(
          structure.sequence(chain),
          local.states().substring(structure.residueStart(chain), structure.residueEnd(chain)),
          exposure.toString());
    }
  }

  /** The amino acids, unknown, and the row that stands for all beyond a chain's end. */
  private static final int SYMBOLS = 22;

  private static final int WIDTH = 48;
  private static final int EXPOSED = 3;
  private static final int OUTPUTS = 4;
  private static final int EPOCHS = 12;
  private static final Parameters PARAMETERS = new Parameters();
  private static final Linear FIRST = new Linear(PARAMETERS.within("0"), 9 * SYMBOLS, WIDTH);
  private static final Linear SECOND = new Linear(PARAMETERS.within("1"), 5 * WIDTH, WIDTH);
  private static final Linear THIRD = new Linear(PARAMETERS.within("2"), 5 * WIDTH, WIDTH);
  private static final Linear LAST = new Linear(PARAMETERS.within("3"), WIDTH, OUTPUTS);

  private final Weights weights;

  /** The Java engine's weights are on the heap, and need no closing. */
  SequenceNetwork(Map<String, Array> arrays) {
    weights = Weights.of(Engine.java(1), PARAMETERS, arrays);
  }

  Map<String, Array> toArrays() {
    return weights.toArrays();
  }

  static SequenceNetwork train(
      List<States> chains, Engine engine, long seed, Trainer.Listener listener) throws IOException {
    Objective objective =
        new Objective() {
          @Override
          public int size() {
            return chains.size();
          }

          @Override
          public Supplier<Value> stage(Tape tape, int[] examples) {
            List<States> batch = Arrays.stream(examples).mapToObj(chains::get).toList();
            List<String> sequences = batch.stream().map(States::sequence).toList();
            return () -> Losses.crossEntropy(logits(tape, sequences), labels(batch));
          }
        };
    TrainingSettings settings =
        TrainingSettings.DEFAULT
            .withEpochs(EPOCHS)
            .withBatchSize(4)
            .withLearningRate(3e-3)
            .withSeed(seed);
    try (Weights weights = Weights.random(engine, PARAMETERS, seed)) {
      new Trainer(settings, null, listener, Runnable::run).train(weights, objective, null);
      return new SequenceNetwork(weights.toArrays());
    }
  }

  private static float[] labels(List<States> batch) {
    float[] labels =
        new float[OUTPUTS * batch.stream().mapToInt(s -> s.sequence.length() + 1).sum()];
    int at = 0;
    for (States chain : batch) {
      for (int i = 0; i < chain.sequence.length(); i++, at += OUTPUTS) {
        labels[at + Dssp.STATES.indexOf(chain.secondary.charAt(i))] = 1;
        labels[at + EXPOSED] = chain.exposure.charAt(i) == 'e' ? 1 : 0;
      }
      Arrays.fill(labels, at, at + OUTPUTS, Float.NaN);
      at += OUTPUTS;
    }
    return labels;
  }

  /** Each sequence takes a row for each residue, and one more. */
  private static Value logits(Tape tape, List<String> sequences) {
    int rows = sequences.stream().mapToInt(sequence -> sequence.length() + 1).sum();
    float[] oneHot = new float[rows * SYMBOLS];
    int at = 0;
    for (String sequence : sequences) {
      for (int i = 0; i <= sequence.length(); i++, at += SYMBOLS) {
        boolean beyond = i == sequence.length();
        oneHot[at + (beyond ? SYMBOLS - 1 : AminoAcid.ofLetter(sequence.charAt(i)).index())] = 1;
      }
    }
    Value x = FIRST.apply(window(tape.constant(oneHot, rows, SYMBOLS), sequences, 4, 1), true);
    x = x.plus(SECOND.apply(window(x.dropout(0.2), sequences, 2, 2), true));
    x = x.plus(THIRD.apply(window(x.dropout(0.2), sequences, 2, 4), true));
    return LAST.apply(x.dropout(0.2));
  }

  /** The rows at each of so many steps to either side. */
  private static List<Rows> window(Value x, List<String> sequences, int steps, int stride) {
    List<Rows> parts = new ArrayList<>();
    for (int shift = -steps * stride; shift <= steps * stride; shift += stride) {
      int[] rows = new int[x.rows()];
      int first = 0;
      for (String sequence : sequences) {
        int length = sequence.length();
        for (int i = 0; i <= length; i++) {
          boolean inside = i < length && i + shift >= 0 && i + shift < length;
          rows[first + i] = first + (inside ? i + shift : length);
        }
        first += length + 1;
      }
      parts.add(new Rows(x, x.tape().index(rows, rows.length)));
    }
    return parts;
  }

  /** Returns the likeliest states of a sequence. */
  public States predict(String sequence) {
    float[] logits;
    try (Tape tape = Tape.inference(weights)) {
      logits = logits(tape, List.of(sequence)).toArray();
    }
    StringBuilder secondary = new StringBuilder();
    StringBuilder exposure = new StringBuilder();
    for (int at = 0; at < OUTPUTS * sequence.length(); at += OUTPUTS) {
      int best = logits[at] > logits[at + 1] ? 0 : 1;
      secondary.append(Dssp.STATES.charAt(logits[at + best] > logits[at + 2] ? best : 2));
      exposure.append(logits[at + EXPOSED] > 0 ? 'e' : 'b');
    }
    return new States(sequence, secondary.toString(), exposure.toString());
  }
}
