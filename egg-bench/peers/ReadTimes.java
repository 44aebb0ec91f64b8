import bio.egg.structure.Structures;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;

/** Our side of read_vs_gemmi.py: prints each file's least CPU milliseconds. */
public class ReadTimes {
  public static void main(String[] args) throws Exception {
    for (String file : args) {
      long least = Long.MAX_VALUE;
      for (int i = 0; i < 150; i++) {
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        Structures.read(Path.of(file));
        least =
            Math.min(least, ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start);
      }
      System.out.println(least / 1e6);
    }
  }
}
