package bio.egg.cuda.internal;

import bio.egg.core.Engine;
import bio.egg.ebm.EnergyParity;

class CudaEnergyParityTest extends EnergyParity {
  @Override
  protected Engine open() {
    return Cards.open();
  }
}
