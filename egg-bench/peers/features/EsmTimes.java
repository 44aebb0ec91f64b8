import bio.egg.core.Engine;
import bio.egg.core.internal.io.Safetensors;
import bio.egg.graph.esm.Esm;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Map;

/** Our side of esm_vs_transformers.py: saves each embedding, and prints its best CPU time. */
public class EsmTimes {
  public static void main(String[] args) throws Exception {
    Path folder = Path.of(args[0]);
    try (Esm esm = Esm.load(Engine.java(1), folder)) {
      for (int i = 1; i < args.length; i++) {
        Safetensors.write(folder.resolve(i + ".out"), Map.of(), Map.of("x", esm.embed(args[i])));
        long best = Long.MAX_VALUE;
        for (char first : "CDEFG".toCharArray()) {
          // Another sequence each time, so that the cache does not answer.
          long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
          esm.embed(first + args[i].substring(1));
          best =
              Math.min(best, ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start);
        }
        System.out.println(best / 1e6);
      }
    }
  }
}
