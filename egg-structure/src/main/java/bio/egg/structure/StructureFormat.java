package bio.egg.structure;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;

/** The formats that structures are written in. Coordinates keep three decimals. */
public enum StructureFormat {
  /** Holds chain names of up to two characters, and coordinates from -999 to 9,999 A. */
  PDB,
  /** Holds any structure. */
  MMCIF;

  /** The format that a file name asks for: .pdb, .ent, .cif or .mmcif, before an optional .gz. */
  public static StructureFormat ofFileName(String name) {
    String plain = name.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    if (plain.endsWith(".pdb") || plain.endsWith(".ent")) {
      return PDB;
    } else if (plain.endsWith(".cif") || plain.endsWith(".mmcif")) {
      return MMCIF;
    }
    throw new IllegalArgumentException(name + " should end in .pdb, .cif, .pdb.gz or .cif.gz");
  }

  /** Writes a structure with its B-factors, and leaves the stream open. */
  public void write(Structure structure, OutputStream out) throws IOException {
    write(new StructureWriter(structure, null, out));
  }

  /**
   * Writes a structure with a value for each residue as its atoms' B-factor, to two decimals.
   * Nucleotides and ligands get 0.
   *
   * @throws IOException also if this format cannot hold a name, a number or a value
   */
  public void write(Structure structure, IntToDoubleFunction residueValues, OutputStream out)
      throws IOException {
    write(new StructureWriter(structure, residueValues, out));
  }

  private void write(StructureWriter writer) throws IOException {
    if (this == PDB) {
      writer.writePdb();
    } else {
      writer.writeMmcif();
    }
  }
}
