package bio.egg.cuda.internal;

import bio.egg.core.Index;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An index whose arrays are copied to the card when a kernel first needs them. */
final class DeviceIndex extends Index {
  /** The arrays that a kernel can ask for. */
  enum Part {
    ENTRIES,
    STARTS,
    MEMBERS
  }

  private final Memory memory;
  private final Map<Part, Memory.Block> copies = new EnumMap<>(Part.class);

  DeviceIndex(Memory memory, int[] entries, int segments) {
    super(entries, segments);
    this.memory = memory;
  }

  /** Returns an array's address, or 0, which kernels read as 0, 1, 2 and so on. */
  static long address(@Nullable Index index, Part part) {
    if (index == null || (part == Part.MEMBERS && index.isSorted())) {
      return 0;
    }
    if (index instanceof DeviceIndex own) {
      return own.copy(part).address();
    }
    throw new IllegalArgumentException("the index belongs to another engine");
  }

  private synchronized Memory.Block copy(Part part) {
    return copies.computeIfAbsent(
        part,
        missing ->
            memory.upload(
                switch (part) {
                  case ENTRIES -> entries();
                  case STARTS -> starts();
                  case MEMBERS -> members();
                }));
  }

  synchronized void release() {
    copies.values().forEach(memory::release);
    copies.clear();
  }
}
