package bio.egg.structure.internal.math;

import java.util.stream.IntStream;

/** Sorts the numbers from 0 into groups, by joining pairs. At first each is a group of its own. */
public final class UnionFind {
  private final int[] parent;

  /** For the numbers below {@code size}. */
  public UnionFind(int size) {
    parent = IntStream.range(0, size).toArray();
  }

  /** Makes one group of those of two members. */
  public void join(int first, int second) {
    int a = root(first);
    int b = root(second);
    parent[Math.max(a, b)] = Math.min(a, b);
  }

  /** The smallest member of a member's group. */
  public int root(int member) {
    int at = member;
    while (parent[at] != at) {
      parent[at] = parent[parent[at]];
      at = parent[at];
    }
    return at;
  }

  /** The number of groups that have a member below {@code end}. */
  public int groupsBelow(int end) {
    return (int) IntStream.range(0, end).filter(member -> root(member) == member).count();
  }
}
