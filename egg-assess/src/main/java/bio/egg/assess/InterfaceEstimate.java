package bio.egg.assess;

import bio.egg.structure.Confidence;
import java.util.Map;

/**
 * What is known of two chains that touch, or of two sides.
 *
 * @param contacts the pairs of their residues whose CB atoms are within 8 A
 * @param accuracy the share of their contacts that is expected to be right, from 0 to 1. It is NaN
 *     for the pairs that only a predictor's confidences bring in: those with a nucleic acid, and
 *     those that are far apart
 * @param confidence the scores that the predictor's confidences give the pair
 */
public record InterfaceEstimate(
    String firstChain,
    String secondChain,
    int contacts,
    double accuracy,
    Map<Confidence.Measure, Double> confidence) {}
