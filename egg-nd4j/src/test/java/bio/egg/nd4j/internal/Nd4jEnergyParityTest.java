package bio.egg.nd4j.internal;

import bio.egg.core.Engine;
import bio.egg.ebm.EnergyParity;

class Nd4jEnergyParityTest extends EnergyParity {
  @Override
  protected Engine open() {
    return Engine.open("nd4j", 1);
  }
}
