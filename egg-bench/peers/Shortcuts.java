import bio.egg.assess.Assessment;
import bio.egg.assess.Egg;
import bio.egg.structure.Points;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import bio.egg.structure.compare.Comparison;
import bio.egg.structure.compare.Reference;
import bio.egg.structure.decoy.Refinement;
import bio.egg.structure.decoy.DockingPair;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;

/**
 * Takes pairs of files, a dimer model and its native. Prints how the estimated QS-best answers to
 * changes of them, and how well the local estimates agree with the truth.
 */
public class Shortcuts {
  static final Egg EGG = Egg.load();
  static final Map<String, List<double[]>> PAIRS = new LinkedHashMap<>();

  public static void main(String[] args) throws Exception {
    Random random = new Random(1);
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < args.length; i += 2) {
      Structure model = Structures.read(Path.of(args[i]));
      Structure truth = Structures.read(Path.of(args[i + 1]));
      Comparison comparison = Reference.of(truth).compare(model);
      Assessment assessment = EGG.assess(model);
      double[] lddt = comparison.residueLddt();
      var residues = assessment.residues();
      for (int r = 0; r < lddt.length; r++) {
        if (!Double.isNaN(lddt[r])) {
          note("lDDT of a residue: true, estimated", lddt[r], residues.get(r).lddt());
        }
      }
      int[] partners = comparison.residuePairing();
      for (int r = 0; r < partners.length; r++) {
        var chance = residues.get(r).interfaceProbability();
        if (chance.isPresent() && partners[r] >= 0) {
          note("interface residue: true, chance", isAtInterface(truth, partners[r]) ? 1 : 0, chance.getAsDouble());
        }
      }
      assessment.interfaces().forEach(pair -> note("interface: QS-best, accuracy", comparison.qsBest(), pair.accuracy()));
      if (comparison.qsBest() < 0.2) {
        Structure refined = Refinement.refine(DockingPair.of(model, 1), RigidMotion.IDENTITY, 1);
        change("wrong pose, repacked and relaxed", model, refined);
        note("the same: true QS-best", comparison.qsBest(), Reference.of(truth).compare(refined).qsBest());
      }
      if (seen.add(args[i + 1])) {
        change("native, 0.3 A of noise", truth, shaken(truth, 0.3, random));
        change("native, pulled 4 A apart", truth, pulled(truth, 4));
        change("native, pushed 4 A together", truth, pulled(truth, -4));
        double gap = Math.sqrt(distanceSquared(truth));
        change("native, chains overlaid", truth, pulled(truth, -gap));
        Structure point = truth.withCoordinates(new float[3 * truth.atomCount()]);
        change("native, random coordinates", truth, shaken(point, 1.6 * Math.cbrt(truth.atomCount()), random));
      }
    }
    System.out.println("case\tcount\tfirst_mean\tsecond_mean\tmean_absolute_difference\tpearson");
    PAIRS.forEach(
        (name, pairs) -> {
          double[] first = pairs.stream().mapToDouble(pair -> pair[0]).toArray();
          double[] second = pairs.stream().mapToDouble(pair -> pair[1]).toArray();
          System.out.printf(
              "%s\t%d\t%.3f\t%.3f\t%.3f\t%.3f%n",
              name,
              pairs.size(),
              Arrays.stream(first).average().orElseThrow(),
              Arrays.stream(second).average().orElseThrow(),
              pairs.stream().mapToDouble(pair -> Math.abs(pair[0] - pair[1])).average().orElseThrow(),
              new PearsonsCorrelation().correlation(first, second));
        });
  }

  static boolean isAtInterface(Structure structure, int residue) {
    return IntStream.range(0, structure.residueCount())
        .filter(other -> structure.chainOf(other) != structure.chainOf(residue))
        .anyMatch(other -> structure.distanceSquared(structure.representative(residue), structure.representative(other)) <= 64);
  }

  static void note(String name, double first, double second) {
    PAIRS.computeIfAbsent(name, key -> new ArrayList<>()).add(new double[] {first, second});
  }

  static void change(String name, Structure before, Structure after) {
    note(name, EGG.assess(before).qsBest().value(), EGG.assess(after).qsBest().value());
  }

  static double[] axis(Structure dimer) {
    double[] first = Points.centroid(dimer.coordinates(), 0, dimer.chainAtomEnd(0));
    double[] second = Points.centroid(dimer.coordinates(), dimer.chainAtomEnd(0), dimer.atomCount());
    return new double[] {second[0] - first[0], second[1] - first[1], second[2] - first[2]};
  }

  static double distanceSquared(Structure dimer) {
    return Arrays.stream(axis(dimer)).map(x -> x * x).sum();
  }

  static Structure pulled(Structure dimer, double angstroms) {
    double[] axis = axis(dimer);
    double factor = angstroms / Math.sqrt(distanceSquared(dimer));
    return DockingPair.of(dimer, 1).posed(RigidMotion.translation(factor * axis[0], factor * axis[1], factor * axis[2]));
  }

  static Structure shaken(Structure structure, double rmsd, Random random) {
    float[] xyz = structure.coordinates();
    for (int i = 0; i < xyz.length; i++) {
      xyz[i] += (float) (rmsd / Math.sqrt(3) * random.nextGaussian());
    }
    return structure.withCoordinates(xyz);
  }
}
