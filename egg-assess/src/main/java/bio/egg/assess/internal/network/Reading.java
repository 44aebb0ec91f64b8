package bio.egg.assess.internal.network;

import bio.egg.core.Activation;
import bio.egg.ebm.Density;
import org.jspecify.annotations.Nullable;

/** What a network says of one score, before calibration. */
public record Reading(double value, @Nullable Density density) {
  /** Returns the estimate of a backbone's own head. */
  public static Reading ofLogit(float logit) {
    return new Reading(Activation.SIGMOID.value(logit), null);
  }
}
