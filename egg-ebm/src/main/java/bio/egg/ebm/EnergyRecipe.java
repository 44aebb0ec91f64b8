package bio.egg.ebm;

import bio.egg.core.nn.Step;
import bio.egg.core.train.TrainingSettings;
import java.util.List;

/**
 * An energy network and how to train it.
 *
 * @param steps the network; a dense layer's side input is the logit
 * @param loss what it minimises
 * @param settings the optimiser and the epochs
 */
public record EnergyRecipe(List<Step> steps, EnergyLoss loss, TrainingSettings settings) {
  /** Copies the steps. */
  public EnergyRecipe {
    steps = List.copyOf(steps);
  }

  /** Returns this with other settings. */
  public EnergyRecipe withSettings(TrainingSettings other) {
    return new EnergyRecipe(steps, loss, other);
  }
}
