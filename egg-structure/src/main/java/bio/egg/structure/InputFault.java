package bio.egg.structure;

/**
 * An exception that the user's input has caused: an {@link InputException} or an {@link
 * UnscorableException}. Any other unchecked exception is a bug, of the caller or of this library.
 */
public sealed interface InputFault permits InputException, UnscorableException {
  /** The kind of fault. */
  Status status();
}
