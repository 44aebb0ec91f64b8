package bio.egg.core;

import org.jspecify.annotations.Nullable;

/**
 * Assigns each of {@link #size()} items to one of {@link #segments()} segments: edges to their
 * nodes, or nodes to their graphs. A segment may be empty. An engine that keeps a copy on a device
 * extends this class.
 */
public class Index {
  private final int[] entries;
  private final int segments;
  private final boolean sorted;
  private volatile int @Nullable [] starts;
  private volatile int @Nullable [] members;

  /** Wraps {@code entries}, which nobody may change afterwards. */
  public Index(int[] entries, int segments) {
    // A bitwise OR is negative if any of its terms is, so the loop needs no branch to find an entry
    // that is out of range, or below the one before.
    int outside = 0;
    int descents = 0;
    int previous = 0;
    for (int entry : entries) {
      outside |= entry | (segments - 1 - entry);
      descents |= entry - previous;
      previous = entry;
    }
    if (outside < 0) {
      throw new IndexOutOfBoundsException("an index has an entry outside 0 to " + (segments - 1));
    }
    this.entries = entries;
    this.segments = segments;
    this.sorted = descents >= 0;
  }

  /** Returns the number of items. */
  public final int size() {
    return entries.length;
  }

  /** Returns the number of segments. */
  public final int segments() {
    return segments;
  }

  /** Returns each item's segment. The array is shared: do not change it. */
  public final int[] entries() {
    return entries;
  }

  /** Returns whether the entries never fall, so that {@link #members()} is 0, 1, 2 and so on. */
  public final boolean isSorted() {
    return sorted;
  }

  /** Returns where each segment starts in {@link #members()}, and then the size. Shared. */
  public final int[] starts() {
    int[] found = starts;
    if (found == null) {
      found = new int[segments + 1];
      if (sorted) {
        for (int item = 0; item < entries.length; item++) {
          found[entries[item] + 1] = item + 1;
        }
        for (int s = 0; s < segments; s++) {
          found[s + 1] = Math.max(found[s + 1], found[s]);
        }
      } else {
        for (int entry : entries) {
          found[entry + 1]++;
        }
        for (int s = 0; s < segments; s++) {
          found[s + 1] += found[s];
        }
      }
      starts = found;
    }
    return found;
  }

  /** Returns the items segment by segment, in rising order within each. Shared. */
  public final int[] members() {
    int[] found = members;
    if (found == null) {
      found = new int[entries.length];
      int[] next = starts().clone();
      for (int item = 0; item < entries.length; item++) {
        found[next[entries[item]]++] = item;
      }
      members = found;
    }
    return found;
  }
}
