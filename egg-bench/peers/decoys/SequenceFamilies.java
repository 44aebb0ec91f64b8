import bio.egg.train.internal.decoys.Families;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** For decoy_quality.py: prints each file's family. */
public class SequenceFamilies {
  public static void main(String[] args) throws Exception {
    Map<String, List<String>> sequences = new HashMap<>();
    for (String file : args) {
      Structure complex = Structures.read(Path.of(file));
      sequences.put(
          file, IntStream.range(0, complex.chainCount()).mapToObj(complex::sequence).toList());
    }
    Map<String, String> families = Families.of(sequences);
    for (String file : args) {
      System.out.println(families.get(file));
    }
  }
}
