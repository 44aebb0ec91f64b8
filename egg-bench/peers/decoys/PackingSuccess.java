import bio.egg.structure.internal.geometry.Angles;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.Structures;
import bio.egg.structure.decoy.SideChains;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;

/**
 * For decoy_quality.py: strips each file to N, CA and C, and builds it again. Prints its residues,
 * its first side-chain torsions, those within 40 degrees of the truth, and the CPU seconds.
 */
public class PackingSuccess {
  public static void main(String[] args) throws Exception {
    for (String file : args) {
      Structure real = Structures.read(Path.of(file));
      StructureBuilder bare = Structure.builder();
      for (int r = 0; r < real.residueCount(); r++) {
        bare.chain(real.chainName(real.chainOf(r))).residue(real.aminoAcid(r), r);
        for (int atom = real.atomStart(r); atom < real.atomEnd(r); atom++) {
          if (real.slot(atom) <= Structure.C || atom == real.atomStart(r)) {
            bare.atom(real.slot(atom), real.x(atom), real.y(atom), real.z(atom));
          }
        }
      }
      long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      Structure built = SideChains.complete(bare.build());
      long nanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
      int torsions = 0;
      int right = 0;
      for (int r = 0; r < real.residueCount(); r++) {
        double error = firstTorsion(real, r) - firstTorsion(built, r);
        torsions += Double.isNaN(error) ? 0 : 1;
        right += Math.cos(error) > Math.cos(Math.toRadians(40)) ? 1 : 0;
      }
      System.out.println(real.residueCount() + "\t" + torsions + "\t" + right + "\t" + nanos / 1e9);
    }
  }

  private static double firstTorsion(Structure s, int r) {
    int gamma = s.aminoAcid(r).atomCount() > Structure.CB + 1 ? s.atom(r, Structure.CB + 1) : -1;
    return Angles.dihedral(s, s.n(r), s.ca(r), s.cb(r), gamma);
  }
}
