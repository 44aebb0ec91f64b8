import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import bio.egg.structure.internal.secondary.Dssp;
import bio.egg.structure.internal.secondary.LocalStructure;
import bio.egg.structure.internal.sequence.Profile;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Our side of features_vs_peers.py: a line for each alignment, or each structure saved as PDB. */
public class LocalValues {
  public static void main(String[] args) throws Exception {
    for (int i = 1; i < args.length; i++) {
      Path file = Path.of(args[i]);
      System.out.println(
          args[0].equals("profiles") ? profile(file) : local(file, Path.of(args[0], i + ".pdb")));
    }
  }

  static String profile(Path file) throws Exception {
    Profile profile = Profile.read(file);
    StringBuilder line = new StringBuilder();
    for (int cell = 0; cell < Profile.WIDTH * profile.sequence().length(); cell++) {
      line.append(profile.score(cell / Profile.WIDTH, cell % Profile.WIDTH)).append(' ');
    }
    return line.toString();
  }

  static String local(Path file, Path copy) throws Exception {
    Structure structure = Structures.read(file);
    try (OutputStream out = Files.newOutputStream(copy)) {
      Structures.write(structure, copy.toString(), out);
    }
    long start = System.nanoTime();
    Dssp.assign(structure);
    StringBuilder line = new StringBuilder((System.nanoTime() - start) / 1e9 + " ");
    LocalStructure local = LocalStructure.of(structure);
    line.append(local.states());
    for (int residue = 0; residue < structure.residueCount(); residue++) {
      line.append(' ').append(local.areas().residueInComplex(residue));
    }
    return line.toString();
  }
}
