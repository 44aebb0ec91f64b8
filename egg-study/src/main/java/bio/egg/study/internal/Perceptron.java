package bio.egg.study.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.weights.WeightInit;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.lossfunctions.LossFunctions;

/**
 * DL4J's multi-layer perceptron, shaped as scikit-learn's is by default: 100 rectified units, Adam,
 * batches of 200.
 */
final class Perceptron {
  private static final int HIDDEN = 100;
  private static final int BATCH = 200;
  private static final int EPOCHS = 30;
  private static final double LEARNING_RATE = 0.005;

  private final MultiLayerNetwork network;

  Perceptron(ScaledFeatures training, long seed) {
    network =
        new MultiLayerNetwork(
            new NeuralNetConfiguration.Builder()
                .seed(seed)
                .updater(new Adam(LEARNING_RATE))
                .weightInit(WeightInit.XAVIER_UNIFORM)
                .list()
                .layer(
                    new DenseLayer.Builder()
                        .nIn(training.width())
                        .nOut(HIDDEN)
                        .activation(Activation.RELU)
                        .build())
                .layer(
                    new OutputLayer.Builder(LossFunctions.LossFunction.XENT)
                        .nIn(HIDDEN)
                        .nOut(1)
                        .activation(Activation.SIGMOID)
                        .build())
                .build());
    network.init();
    double[] labels = training.labels();
    List<Integer> order = new ArrayList<>(IntStream.range(0, labels.length).boxed().toList());
    Random random = new Random(seed);
    Collections.shuffle(order, random);
    List<org.nd4j.linalg.dataset.DataSet> batches = new ArrayList<>();
    for (int from = 0; from < order.size(); from += BATCH) {
      List<Integer> batch = order.subList(from, Math.min(from + BATCH, order.size()));
      batches.add(
          new org.nd4j.linalg.dataset.DataSet(
              matrix(batch.stream().map(training.points()::get).toList()),
              matrix(batch.stream().map(i -> new double[] {labels[i]}).toList())));
    }
    for (int epoch = 0; epoch < EPOCHS; epoch++) {
      Collections.shuffle(batches, random);
      batches.forEach(network::fit);
    }
  }

  /** The probability of the positive class, less a half. */
  double[] score(List<double[]> points) {
    return network.output(matrix(points)).sub(0.5).toDoubleVector();
  }

  private static INDArray matrix(List<double[]> rows) {
    return Nd4j.create(rows.toArray(double[][]::new)).castTo(DataType.FLOAT);
  }
}
