package bio.egg.piscore.internal.svm;

import bio.egg.piscore.features.FeatureValues;

/**
 * An interface to learn from.
 *
 * @param positive whether it is native or near-native
 * @param weight how much it counts, 1 as a rule
 * @param family examples of one family are never split between training and calibration
 */
public record SvmExample(FeatureValues features, boolean positive, double weight, String family) {}
