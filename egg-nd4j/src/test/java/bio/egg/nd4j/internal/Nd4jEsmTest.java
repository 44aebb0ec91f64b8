package bio.egg.nd4j.internal;

import bio.egg.core.Engine;
import bio.egg.graph.esm.EsmTest;

class Nd4jEsmTest extends EsmTest {
  @Override
  protected Engine open() {
    return Engine.open("nd4j", 1);
  }
}
