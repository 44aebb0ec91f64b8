package bio.egg.cuda.internal;

import bio.egg.core.Engine;
import bio.egg.graph.BackboneParity;

class CudaBackboneParityTest extends BackboneParity {
  @Override
  protected Engine open() {
    return Cards.open();
  }
}
