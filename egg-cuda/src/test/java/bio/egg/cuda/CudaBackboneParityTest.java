package bio.egg.cuda;

import bio.egg.core.Engine;
import bio.egg.graph.BackboneParity;

class CudaBackboneParityTest extends BackboneParity {
  @Override
  protected Engine open() {
    return Cards.open();
  }
}
