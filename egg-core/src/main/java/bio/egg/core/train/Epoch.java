package bio.egg.core.train;

/**
 * One point of a learning curve.
 *
 * @param number counts from 1
 * @param learningRate the rate of the epoch's last step
 * @param trainingLoss the mean over its batches
 * @param validationLoss the loss at its end, or NaN with no validation
 */
public record Epoch(int number, double learningRate, double trainingLoss, double validationLoss) {}
