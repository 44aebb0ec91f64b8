package bio.egg.core.internal.tensor;

/** What an operation does with the content of its output. */
public enum Write {
  /** Replaces it, and never reads it. */
  SET,
  /** Adds the result to it. */
  ADD
}
