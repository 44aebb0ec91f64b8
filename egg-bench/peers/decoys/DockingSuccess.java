import bio.egg.assess.table.Table;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import bio.egg.structure.compare.Reference;
import bio.egg.structure.decoy.Docking;
import bio.egg.structure.decoy.Pose;
import bio.egg.structure.decoy.DockingPair;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * For decoy_quality.py: parts 50 dimers, docks them, and prints the rank of the first acceptable
 * pose (0 for none in the top 100) and the CPU seconds. Arguments: a targets table, and the effort.
 */
public class DockingSuccess {
  public static void main(String[] args) throws Exception {
    List<Path> dimers = new ArrayList<>();
    for (Table.Line line : Table.read(Path.of(args[0]), "file", "kind", "chains").lines()) {
      if (line.text("kind").equals("native") && line.number("chains") == 2) {
        dimers.add(line.path("file"));
      }
    }
    Random random = new Random(1);
    Collections.shuffle(dimers, random);
    for (Path file : dimers.subList(100, 150)) {
      Structure complex = Structures.read(file);
      int ligand = complex.chainLength(0) < complex.chainLength(1) ? 0 : 1;
      double[] q = random.doubles(4, -1, 1).toArray();
      RigidMotion away = RigidMotion.ofQuaternion(q[0], q[1], q[2], q[3]);
      DockingPair apart = DockingPair.of(DockingPair.of(complex, ligand).posed(away), ligand);
      long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      List<Pose> poses =
          Docking.of(apart.receptor(), apart.ligand()).search(Double.parseDouble(args[1]));
      long nanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
      Reference reference = Reference.of(complex);
      int rank = 0;
      for (int i = 0; i < Math.min(100, poses.size()) && rank == 0; i++) {
        rank = reference.compare(apart.posed(poses.get(i).motion())).dockqWave() >= 0.23 ? i + 1 : 0;
      }
      System.out.println(rank + "\t" + nanos / 1e9);
    }
  }
}
