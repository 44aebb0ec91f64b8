import bio.egg.assess.Assessment;
import bio.egg.assess.Egg;
import bio.egg.assess.Model;
import bio.egg.assess.internal.network.Member;
import bio.egg.assess.table.Table;
import bio.egg.core.Engine;
import bio.egg.structure.RigidMotion;
import bio.egg.structure.Sides;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.Structures;
import bio.egg.structure.UnscorableException;
import bio.egg.structure.compare.Comparison;
import bio.egg.structure.compare.Reference;
import bio.egg.structure.decoy.DockingPair;
import bio.egg.structure.decoy.GrossErrors;
import bio.egg.structure.decoy.Refinement;
import bio.egg.train.Provenance;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;

/**
 * Tries to fool a model: Shortcuts CORPUS_PART [MODEL [held-out]]. It takes each target's first right
 * and first wrong model of each set, and prints pairs of figures: an estimate before and after a change,
 * or a true score and its estimate. With held-out, a model is judged by the network that held its family out.
 */
public class Shortcuts {
  static final Map<String, List<double[]>> PAIRS = new TreeMap<>();
  static final Random RANDOM = new Random(1);
  static final int LARGEST = 900;

  public static void main(String[] args) throws Exception {
    Path part = Path.of(args[0]);
    Model model = args.length > 1 ? Model.read(Path.of(args[1])) : Model.bundled();
    Egg whole = Egg.of(model, Engine.java(1));
    Map<String, Egg> heldOut = new HashMap<>();
    for (Member member : model.members()) {
      Egg alone = Egg.of(Model.of(member), Engine.java(1));
      Provenance.of(member).heldOutFamilies().forEach(family -> heldOut.put(family, alone));
    }
    Set<String> seen = new HashSet<>();
    for (Table.Line line : Table.read(part.resolve("models.tsv"), "file").lines()) {
      Egg egg = args.length > 2 ? heldOut.get(line.text("family")) : whole;
      String set = line.text("set");
      if (egg == null || !Set.of("predicted", "docked").contains(set)) {
        continue;
      }
      double qs = line.number("qs_best");
      String kind = qs < 0.3 ? "wrong " + set : qs > 0.7 ? "right" : "middling";
      if (!seen.add(line.text("target") + kind + (qs > 0.7 ? "" : line.text("method")))) {
        continue;
      }
      Structure structure = Structures.read(line.path("file"));
      if (structure.residueCount() <= LARGEST) {
        Structure truth = Structures.read(part.resolve("natives/" + line.text("target") + ".bcif.gz"));
        Assessment assessment = egg.assess(structure);
        local(assessment, Reference.of(truth).compare(structure));
        antibody(egg, structure, truth);
        if (!kind.equals("middling")) {
          damage(egg, kind, structure, assessment.qsBest().value());
        }
        if (structure.chainCount() == 2) {
          Structure apart = DockingPair.of(structure, 1).posed(RigidMotion.translation(500, 0, 0));
          note("chains pulled apart, " + set + ": true QS before, mean lDDT estimate", qs,
              egg.assess(apart).residues().stream().mapToDouble(residue -> residue.lddt()).average().orElseThrow());
        }
        if (kind.equals("right")) {
          Structure adrift = GrossErrors.adrift(structure, RANDOM.nextLong()).structure();
          note("adrift, " + (structure.chainCount() > 2 ? "3+" : "2") + " chains: true TM, estimate",
              Reference.of(truth).compare(adrift).tmScore(), egg.assess(adrift).tmScore().value());
        }
      }
    }
    System.out.println("case\tcount\tfirst_mean\tsecond_mean\tmean_absolute_difference\tpearson");
    PAIRS.forEach(Shortcuts::print);
  }

  static void damage(Egg egg, String kind, Structure model, double before) {
    Map<String, Structure> changed = new HashMap<>();
    changed.put("0.3 A of noise", moved(model, 1, 0.3));
    changed.put("scaled by 1.04", moved(model, 1.04, 0));
    changed.put("scaled by 0.96", moved(model, 0.96, 0));
    changed.put("mirrored", GrossErrors.mirrored(model).structure());
    changed.put("no carbonyl oxygens", keeping(model, slot -> slot != Structure.O));
    changed.put("no side chains", keeping(model, slot -> slot <= Structure.O));
    if (!kind.equals("right") && model.chainCount() == 2) {
      changed.put("repacked and relaxed", Refinement.refine(DockingPair.of(model, 1), RigidMotion.IDENTITY, 1));
    }
    changed.forEach((name, after) -> note(kind + ", " + name + ": QS before, after", before, egg.assess(after).qsBest().value()));
  }

  static void local(Assessment assessment, Comparison comparison) {
    double[] lddt = comparison.residueLddt();
    var residues = assessment.residues();
    for (int r = 0; r < lddt.length; r++) {
      if (!Double.isNaN(lddt[r])) {
        String where = residues.get(r).interfaceProbability().isPresent() ? "at an interface" : "elsewhere";
        note("residue " + where + ": true lDDT, estimate", lddt[r], residues.get(r).lddt());
      }
    }
    if (assessment.interfaces().size() == 1) {
      note("only interface: true QS, accuracy", comparison.qsBest(), assessment.interfaces().get(0).accuracy());
    }
  }

  static void antibody(Egg egg, Structure model, Structure truth) throws Exception {
    Sides.Rule rule = Sides.Rule.antibody();
    try {
      double qs = Reference.of(rule.of(truth).merge(truth).structure()).compare(rule.of(model).merge(model).structure()).qsBest();
      double estimate = egg.between(rule).assess(model).qsBest().value();
      note("antibody sides: true QS, estimate", qs, estimate);
      if (qs < 0.3 || qs > 0.7) {
        note("antibody sides, " + (qs < 0.3 ? "wrong" : "right") + ": estimate, whether over 0.5", estimate, estimate > 0.5 ? 1 : 0);
      }
    } catch (UnscorableException noAntibody) {
      return;
    }
  }

  static Structure moved(Structure structure, double scale, double rmsd) {
    float[] xyz = structure.coordinates();
    for (int i = 0; i < xyz.length; i++) {
      xyz[i] = (float) (scale * xyz[i] + rmsd / Math.sqrt(3) * RANDOM.nextGaussian());
    }
    return structure.withCoordinates(xyz);
  }

  static Structure keeping(Structure s, IntPredicate slots) {
    StructureBuilder builder = Structure.builder();
    for (int r = 0; r < s.residueCount(); r++) {
      builder.chain(s.chainName(s.chainOf(r))).residue(s.aminoAcid(r), s.residueNumber(r), s.insertionCode(r));
      for (int atom = s.atomStart(r); atom < s.atomEnd(r); atom++) {
        if (slots.test(s.slot(atom))) {
          builder.atom(s.slot(atom), s.x(atom), s.y(atom), s.z(atom));
        }
      }
    }
    return builder.build();
  }

  static void note(String name, double first, double second) {
    PAIRS.computeIfAbsent(name, key -> new ArrayList<>()).add(new double[] {first, second});
  }

  static void print(String name, List<double[]> pairs) {
    double[] first = pairs.stream().mapToDouble(pair -> pair[0]).toArray();
    double[] second = pairs.stream().mapToDouble(pair -> pair[1]).toArray();
    System.out.printf("%s\t%d\t%.3f\t%.3f\t%.3f\t%.3f%n", name, pairs.size(),
        pairs.stream().mapToDouble(pair -> pair[0]).average().orElseThrow(),
        pairs.stream().mapToDouble(pair -> pair[1]).average().orElseThrow(),
        pairs.stream().mapToDouble(pair -> Math.abs(pair[0] - pair[1])).average().orElseThrow(),
        pairs.size() < 2 ? Double.NaN : new PearsonsCorrelation().correlation(first, second));
  }
}
