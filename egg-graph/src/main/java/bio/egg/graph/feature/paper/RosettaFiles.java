package bio.egg.graph.feature.paper;

import bio.egg.core.internal.io.Sha256;
import bio.egg.structure.InputException;
import bio.egg.structure.Prediction;
import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.Structures;
import bio.egg.structure.internal.energy.RosettaTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The resource that the block {@code rosetta} needs: PDB files that Rosetta has scored, each with
 * its pose energies table. Immutable.
 */
public final class RosettaFiles {
  private final Set<Path> files = new LinkedHashSet<>();

  /** Takes the files. One that is no structure fits no model, and is passed over. */
  public RosettaFiles(List<Path> files) {
    files.forEach(file -> this.files.add(file.toAbsolutePath().normalize()));
  }

  /** Returns a hash of the files. */
  public String fingerprint() {
    try {
      return HexFormat.of()
          .formatHex(Sha256.of(files.stream().filter(Files::isRegularFile).toList()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A model that is one of the files has its own table. Any other must equal one of them. */
  public RosettaTable tableOf(Prediction model) throws IOException {
    Path own = model.file();
    if (own != null && files.contains(own.toAbsolutePath().normalize())) {
      return RosettaTable.read(own, model.structure());
    }
    for (Path file : files) {
      if (holds(file, model.structure())) {
        return RosettaTable.read(file, model.structure());
      }
    }
    throw new InputException(
        Status.INVALID,
        "no file from Rosetta has this model's coordinates; give its output as the model too");
  }

  private static boolean holds(Path file, Structure structure) {
    try {
      return Structures.read(file).equals(structure);
    } catch (StructureException notAStructure) {
      return false;
    }
  }
}
