import bio.egg.structure.Structures;
import java.nio.file.Files;
import java.nio.file.Path;

/** Saves structures in a format that peers can read. Arguments: pairs of a source and a new file. */
public class SaveAs {
  public static void main(String[] args) throws Exception {
    for (int i = 0; i < args.length; i += 2) {
      Structures.write(
          Structures.read(Path.of(args[i])), args[i + 1], Files.newOutputStream(Path.of(args[i + 1])));
    }
  }
}
