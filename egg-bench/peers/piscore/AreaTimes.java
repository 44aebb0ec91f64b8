import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import bio.egg.structure.internal.surface.AccessibleArea;
import bio.egg.structure.internal.surface.AtomAreas;
import bio.egg.structure.internal.surface.Radii;
import bio.egg.structure.internal.surface.SpherePoints;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

/** Our side of area_vs_freesasa.py: saves a structure as PDB, then prints a time and its areas. */
public class AreaTimes {
  public static void main(String[] args) throws Exception {
    Structure structure = Structures.read(Path.of(args[0]));
    try (OutputStream out = Files.newOutputStream(Path.of(args[1]))) {
      Structures.write(structure, args[1], out);
    }
    var clock = ManagementFactory.getThreadMXBean();
    int[] oneSide = new int[structure.chainCount()];
    for (int i = 2; i < args.length; i++) {
      SpherePoints points = SpherePoints.spiral(Integer.parseInt(args[i]));
      var method = new AccessibleArea(Radii.PROTOR, 1.4, points, AccessibleArea.Frame.RESIDUE);
      long best = Long.MAX_VALUE;
      AtomAreas areas = null;
      for (int run = 0; run < 5 + 300_000 / structure.atomCount(); run++) {
        long start = clock.getCurrentThreadCpuTime();
        areas = method.measure(structure, oneSide);
        best = Math.min(best, clock.getCurrentThreadCpuTime() - start);
      }
      StringBuilder line = new StringBuilder(String.valueOf(best / 1e6));
      for (int atom = 0; atom < structure.atomCount(); atom++) {
        line.append(' ').append((float) areas.inComplex(atom));
      }
      System.out.println(line);
    }
  }
}
