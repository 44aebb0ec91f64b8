package bio.egg.piscore;

import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.nio.file.Path;

/** The repository's example structures. */
public final class Examples {
  private Examples() {}

  public static Structure read(String entry) throws IOException {
    return Structures.read(Path.of(System.getProperty("egg.root"), "examples", entry + ".pdb.gz"));
  }

  /** The structure with its last chain moved. */
  public static Structure shifted(Structure structure, double... by) {
    float[] xyz = structure.coordinates();
    for (int i = 3 * structure.chainAtomStart(structure.chainCount() - 1); i < xyz.length; i++) {
      xyz[i] += (float) by[i % 3];
    }
    return structure.withCoordinates(xyz);
  }
}
