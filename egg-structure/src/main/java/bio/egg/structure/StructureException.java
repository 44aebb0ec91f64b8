package bio.egg.structure;

import java.io.IOException;
import java.util.Locale;

/** A structure cannot be read or used. The message names the file, the line and the cause. */
public final class StructureException extends IOException {
  private static final long serialVersionUID = 1;

  /** The kinds of fault. */
  public enum Problem {
    /** The file is missing, or the system would not hand it over. */
    UNREADABLE,
    /** The file holds nothing but white space. */
    EMPTY,
    /** The file ends in the middle of a record. */
    CUT_OFF,
    /** The file is not PDB, mmCIF or BinaryCIF, or lists no atoms. */
    NOT_A_STRUCTURE,
    /** A coordinate is not a number, or is absurdly large. */
    BAD_COORDINATE,
    /** Some other part of the file breaks its format. */
    MALFORMED,
    /** There are atoms, but none of a protein. */
    NO_PROTEIN,
    /** The file is past a limit stated in {@link Structures}. */
    TOO_LARGE,
    /** The file does not describe the assembly that was asked for. */
    NO_ASSEMBLY,
    /** A complex is needed, and no two chains touch. */
    NO_INTERFACE,
    /** A model and its reference have no chain in common. */
    NO_SHARED_CHAIN
  }

  private final Problem problem;

  /** A fault with its whole message. */
  public StructureException(Problem problem, String message) {
    super(message);
    this.problem = problem;
  }

  /** The kind of fault. */
  public Problem problem() {
    return problem;
  }

  /** The kind of fault as a table's status column shows it, such as {@code cut_off}. */
  public String status() {
    return problem.name().toLowerCase(Locale.ROOT);
  }
}
