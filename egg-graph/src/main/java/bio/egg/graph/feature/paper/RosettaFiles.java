package bio.egg.graph.feature.paper;

import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import bio.egg.structure.energy.RosettaTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;

/**
 * The resource that the block {@code rosetta} needs: PDB files that Rosetta has scored, each with
 * its pose energies table. A model finds its table by its coordinates, never by a name. Immutable.
 */
public final class RosettaFiles {
  private final Map<Integer, List<Path>> byStructure = new HashMap<>();
  private final String fingerprint;

  /** Indexes the files. One that is no structure fits no model, and is passed over. */
  public RosettaFiles(List<Path> files) {
    int digest = 0;
    for (Path file : files) {
      try {
        byStructure
            .computeIfAbsent(Structures.read(file).hashCode(), key -> new ArrayList<>())
            .add(file);
        digest += Arrays.hashCode(Files.readAllBytes(file));
      } catch (IOException e) {
        LoggerFactory.getLogger(RosettaFiles.class).warn("no Rosetta table: {}", e.getMessage());
      }
    }
    fingerprint = Integer.toString(digest);
  }

  String fingerprint() {
    return fingerprint;
  }

  RosettaTable tableOf(Structure structure) throws IOException {
    for (Path file : byStructure.getOrDefault(structure.hashCode(), List.of())) {
      if (Structures.read(file).equals(structure)) {
        return RosettaTable.read(file, structure);
      }
    }
    throw new IOException(
        "no file from Rosetta has this model's coordinates; give its output as the model too");
  }
}
