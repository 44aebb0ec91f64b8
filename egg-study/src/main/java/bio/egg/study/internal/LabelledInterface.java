package bio.egg.study.internal;

import bio.egg.piscore.features.Feature;
import bio.egg.piscore.features.FeatureValues;
import bio.egg.piscore.internal.svm.SvmExample;
import bio.egg.structure.Sides;

/**
 * A measured interface of a data set.
 *
 * @param large whether it passes the paper's size thresholds
 * @param contacts two letters for each pair of residues in contact, for a statistical potential
 */
record LabelledInterface(
    Origin origin, Sides sides, boolean large, String contacts, FeatureValues features) {
  /** The data sets. */
  enum Kind {
    /** Of an experimental structure: the paper's positive data set 1. */
    PD1,
    /** Of a decoy with an fNal of 0.7 or more and an iRMSD of 3 A or less: positive data set 2. */
    PD2,
    /** Of a decoy with an fNal under 0.3 and an iRMSD over 4 A: the negative data set. */
    ND,
    /**
     * Of a two-chain decoy that is wrong (iRMSD over 4 A, QS-best under 0.2) but lies on the native
     * patches.
     */
    MISPLACED,
    /** Of a two-chain model with a QS-best over 0.7. */
    RIGHT,
    /** Of a two-chain model with a QS-best under 0.2. */
    WRONG,
    /** Of a model in a pool that is only ever tested on. */
    POOL
  }

  /**
   * The file that an interface is from, as its table describes it.
   *
   * @param method what made the model
   * @param qsBest the whole model's true score, or NaN
   */
  record Origin(
      Kind kind, String file, String target, String family, String method, double qsBest) {
    /** The same file, for another data set. */
    Origin in(Kind other) {
      return new Origin(other, file, target, family, method, qsBest);
    }
  }

  /** The data set that it is in. */
  Kind kind() {
    return origin.kind();
  }

  /** Whether its data set is of native or near-native interfaces. */
  boolean positive() {
    return kind() == Kind.PD1 || kind() == Kind.PD2 || kind() == Kind.RIGHT;
  }

  /** Its area, in square angstroms. */
  double area() {
    return features.get(Feature.AREA);
  }

  /** As an example to learn from. */
  SvmExample example(double weight) {
    return new SvmExample(features, positive(), weight, origin.family());
  }
}
