package bio.egg.nd4j.internal;

import bio.egg.core.EngineException;

/** The first CUDA card's compute capability, found before ND4J starts on it. */
record CudaCard(int major, int minor) {
  private static final String BACKEND = "org/nd4j/linalg/jcublas/JCublasBackend.class";
  private static final String RUNTIME = "org.bytedeco.cuda.global.cudart";

  // From the CUDA runtime's cudaDeviceAttr and cudaError.
  private static final int CAPABILITY_MAJOR = 75;
  private static final int CAPABILITY_MINOR = 76;
  private static final int INSUFFICIENT_DRIVER = 35;
  private static final int NO_DEVICE = 100;

  /** Returns whether ND4J's CUDA backend is on the class path. */
  static boolean isBackendInstalled() {
    return CudaCard.class.getClassLoader().getResource(BACKEND) != null;
  }

  /** Asks the CUDA runtime, which only the CUDA profile brings and so is called by reflection. */
  static CudaCard find() {
    return new CudaCard(attribute(CAPABILITY_MAJOR), attribute(CAPABILITY_MINOR));
  }

  private static int attribute(int attribute) {
    int[] value = new int[1];
    try {
      requireSuccess(
          (Integer)
              Class.forName(RUNTIME)
                  .getMethod("cudaDeviceGetAttribute", int[].class, int.class, int.class)
                  .invoke(null, value, attribute, 0));
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new EngineException(
          "ND4J needs the NVIDIA driver and the CUDA 11.6 libraries, which did not load: " + e, e);
    }
    return value[0];
  }

  static void requireSuccess(int status) {
    if (status != 0) {
      throw new EngineException(
          switch (status) {
            case INSUFFICIENT_DRIVER -> "there is no NVIDIA driver, or it is too old for CUDA 11.6";
            case NO_DEVICE -> "the NVIDIA driver finds no card";
            default -> "the CUDA runtime failed with error " + status;
          });
    }
  }

  /** ND4J's library holds machine code for 3.7 to 8.6, and no PTX to compile for other cards. */
  void requireSupported() {
    boolean tooNew = major > 8;
    if (tooNew || 10 * major + minor < 37) {
      throw new EngineException(
          "the card, of compute capability %d.%d, is too %s for ND4J's build, which runs on 3.7 to 8.9"
              .formatted(major, minor, tooNew ? "new" : "old"));
    }
  }
}
