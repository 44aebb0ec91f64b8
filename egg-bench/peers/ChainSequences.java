import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import java.nio.file.Path;

/** Prints the file, name and sequence of every chain of the files given. */
public class ChainSequences {
  public static void main(String[] args) throws Exception {
    for (String file : args) {
      Structure structure = Structures.read(Path.of(file));
      for (int chain = 0; chain < structure.chainCount(); chain++) {
        System.out.println(file + "\t" + structure.chainName(chain) + "\t" + structure.sequence(chain));
      }
    }
  }
}
