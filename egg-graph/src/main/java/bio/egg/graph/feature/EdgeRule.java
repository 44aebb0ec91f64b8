package bio.egg.graph.feature;

/** Which residues are joined. Edges go both ways; glycine's CA stands in for CB. */
public enum EdgeRule {
  /** The paper's graph: CB atoms at most 8 A apart, all at full strength. */
  PAPER,

  /**
   * Edges near interfaces only, whose strengths fade to 0 at every cutoff. Between chains: CB
   * within 9.5 A or any atoms within 5.5 A. Within a chain: CB within 8.5 A, for residues within 12
   * A of another chain.
   */
  INTERFACE
}
