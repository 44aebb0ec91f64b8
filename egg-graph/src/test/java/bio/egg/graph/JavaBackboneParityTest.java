package bio.egg.graph;

import bio.egg.core.Engine;

class JavaBackboneParityTest extends BackboneParity {
  @Override
  protected Engine open() {
    return Engine.java(2);
  }
}
