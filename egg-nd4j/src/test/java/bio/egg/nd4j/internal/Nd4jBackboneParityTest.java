package bio.egg.nd4j.internal;

import bio.egg.core.Engine;
import bio.egg.graph.BackboneParity;

class Nd4jBackboneParityTest extends BackboneParity {
  @Override
  protected Engine open() {
    return Engine.open("nd4j", 1);
  }
}
