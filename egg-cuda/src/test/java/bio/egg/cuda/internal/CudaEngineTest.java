package bio.egg.cuda.internal;

import bio.egg.core.Engine;
import bio.egg.core.EngineContract;

class CudaEngineTest extends EngineContract {
  @Override
  protected Engine open() {
    return Cards.open();
  }
}
