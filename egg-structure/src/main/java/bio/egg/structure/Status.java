package bio.egg.structure;

import java.util.Locale;

/** What became of an input: the column {@code status} of every table. */
public enum Status {
  /** There is a result. */
  OK,
  /** There is no such file or folder. */
  NOT_FOUND,
  /** The system would not hand the file over. */
  UNREADABLE,
  /** The file holds nothing but white space. */
  EMPTY,
  /** The folder holds no structure files. */
  EMPTY_FOLDER,
  /** The archive holds no structure files. */
  EMPTY_ARCHIVE,
  /** The archive is damaged. */
  BAD_ARCHIVE,
  /** The file ends before its content does. */
  CUT_OFF,
  /** The file is not PDB, mmCIF or BinaryCIF, or lists no atoms. */
  NOT_A_STRUCTURE,
  /** A coordinate is not a number, or is absurdly large. */
  BAD_COORDINATE,
  /** Some other part of the file breaks its format. */
  MALFORMED,
  /** A table lacks a column, or has a cell that cannot be used. */
  BAD_TABLE,
  /** The input is past a stated limit. */
  TOO_LARGE,
  /** There are atoms, but none of a protein. */
  NO_PROTEIN,
  /** The file does not describe the assembly that was asked for. */
  NO_ASSEMBLY,
  /** A complex is needed, and there is one protein chain. */
  SINGLE_CHAIN,
  /** A chain that was asked for is not there. */
  NO_SUCH_CHAIN,
  /** The atoms lie on top of each other. */
  TOO_DENSE,
  /** No two chains touch. */
  NO_INTERFACE,
  /** A model and its reference have no chain in common. */
  NO_SHARED_CHAIN,
  /** No reference, or more than one, fits this model's name. */
  NO_REFERENCE,
  /** None of the given alignments is of one of its chains. */
  NO_ALIGNMENT,
  /** The table of families lacks this target. */
  NO_FAMILY,
  /** The interface lies outside the density map. */
  OUTSIDE_MAP,
  /** The input differs from the one that an earlier run used. */
  CHANGED,
  /** Its output would replace an input. */
  WOULD_OVERWRITE,
  /** A result could not be written, which is not the input's fault. */
  UNWRITABLE,
  /** The input is sound, but does not suit what was asked for. */
  INVALID,
  /** An engine or a training run failed. */
  FAILED,
  /** Java had too little memory. */
  OUT_OF_MEMORY,
  /** A bug in this library, and not the input's fault. */
  INTERNAL_ERROR;

  /** The name as tables show it, such as {@code cut_off}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
