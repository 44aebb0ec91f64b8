package bio.egg.core.train;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** How the learning rate changes over a run. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Schedule.Exponential.class, name = "exponential"),
  @JsonSubTypes.Type(value = Schedule.Cosine.class, name = "cosine")
})
public sealed interface Schedule {
  /** Keeps the rate. */
  Schedule CONSTANT = new Exponential(1);

  /** Returns the factor on the rate after {@code done} of {@code epochs}; it may be a fraction. */
  double factor(double done, int epochs);

  /** Multiplies the rate by {@code decay} after each epoch, as the paper does. */
  record Exponential(double decay) implements Schedule {
    @Override
    public double factor(double done, int epochs) {
      return Math.pow(decay, Math.floor(done));
    }
  }

  /** Rises in a line over the share {@code warmUp} of the run, then falls to 0 on a cosine. */
  record Cosine(double warmUp) implements Schedule {
    @Override
    public double factor(double done, int epochs) {
      double share = done / epochs;
      return share < warmUp
          ? share / warmUp
          : (1 + Math.cos(Math.PI * (share - warmUp) / (1 - warmUp))) / 2;
    }
  }
}
