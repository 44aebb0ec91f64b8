import bio.egg.structure.Structures;
import bio.egg.structure.compare.Comparison;
import bio.egg.structure.compare.Reference;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;

/**
 * For true_scores.py: reads models and computes every score, twice over, and prints the CPU seconds
 * of the second pass. Arguments: the reference, then the models.
 */
public class CompareTimes {
  public static void main(String[] args) throws Exception {
    long start = 0;
    for (int pass = 0; pass < 2; pass++) {
      start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      Reference reference = Reference.of(Structures.read(Path.of(args[0])));
      for (int i = 1; i < args.length; i++) {
        Comparison comparison = reference.compare(Structures.read(Path.of(args[i])));
        comparison.tmScore();
        comparison.qsBest();
        comparison.qsGlobal();
        comparison.dockqWave();
        comparison.contactF1();
        comparison.interfaceJaccard();
        comparison.lddt();
        comparison.interfaceSimilarity();
      }
    }
    System.out.println(
        (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1e9);
  }
}
