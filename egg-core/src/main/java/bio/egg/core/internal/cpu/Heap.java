package bio.egg.core.internal.cpu;

import bio.egg.core.internal.tensor.Tensor;

/** The Java engine's storage: an array. */
final class Heap implements Tensor.Storage {
  private final float[] values;

  Heap(float[] values) {
    this.values = values;
  }

  static float[] array(Tensor tensor) {
    if (tensor.storage() instanceof Heap heap) {
      return heap.values;
    }
    throw new IllegalArgumentException("the tensor belongs to another engine");
  }
}
