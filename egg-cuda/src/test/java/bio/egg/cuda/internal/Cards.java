package bio.egg.cuda.internal;

import static org.junit.jupiter.api.Assumptions.abort;

import bio.egg.core.EngineException;

/** Opens the card for a test, which is skipped where there is none unless egg.card is set. */
final class Cards {
  private Cards() {}

  static CudaEngine open() {
    try {
      Libraries.load();
    } catch (EngineException e) {
      if (Boolean.getBoolean("egg.card")) {
        throw e;
      }
      abort(e.getMessage());
    }
    return new CudaEngine();
  }
}
