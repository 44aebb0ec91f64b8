package bio.egg.ebm;

import bio.egg.core.Engine;

class JavaEnergyParityTest extends EnergyParity {
  @Override
  protected Engine open() {
    return Engine.java(2);
  }
}
