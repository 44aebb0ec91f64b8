package bio.egg.graph.feature;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import java.util.List;
import java.util.Map;

/**
 * How much the surface about a residue looks like a binding site, with its chain taken alone. A
 * wrong pose tends to leave a better site uncovered than the one that it uses.
 *
 * <p>An exposed atom's propensity is the log odds that other chains cover its type in experimental
 * structures. A patch is the mean propensity of the exposed atoms within about 10 A.
 */
final class PatchBlock extends FittedBlock {
  private static final double PRIOR = 20;

  /** Makes the soft maximum over patches follow differences of about its inverse. */
  private static final double SHARPNESS = 20;

  PatchBlock(Map<String, float[]> tables) {
    super(Map.of("energies", new int[] {AminoAcid.ATOM_TYPES, 2}), tables);
  }

  @Override
  FittedBlock with(Map<String, float[]> tables) {
    return new PatchBlock(tables);
  }

  @Override
  public String name() {
    return "patch";
  }

  @Override
  public List<String> nodeColumns() {
    return List.of("exposure", "patch", "chain_patch", "best_free_patch", "covered_share");
  }

  private static float exposure(Crowding crowding, int atom) {
    return 1 - Crowding.burial(crowding.own[atom]);
  }

  private static float covered(Crowding crowding, int atom) {
    return Smooth.fade(crowding.other[atom], 6, 0);
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    float[] energies = table("energies");
    Structure structure = graph.structure();
    Crowding crowding = Crowding.of(graph);
    int residues = structure.residueCount();
    float[] exposed = new float[residues];
    float[] free = new float[residues];
    float[] sticky = new float[residues];
    for (int atom = 0; atom < structure.atomCount(); atom++) {
      if (!structure.isTerminalOxygen(atom)) {
        int residue = structure.residueOf(atom);
        int row = 2 * structure.atomType(atom);
        float exposure = exposure(crowding, atom);
        exposed[residue] += exposure;
        free[residue] += exposure * (1 - covered(crowding, atom));
        sticky[residue] += exposure * (energies[row] - energies[row + 1]);
      }
    }
    float[] area = exposed.clone();
    float[] patch = sticky.clone();
    Pairs pairs = graph.residuePairs();
    for (int p = 0; p < pairs.count; p++) {
      int i = pairs.first[p];
      int j = pairs.second[p];
      if (structure.chainOf(i) == structure.chainOf(j)) {
        float weight = Smooth.fade(pairs.distance[p], 7, 12);
        area[i] += weight * exposed[j];
        area[j] += weight * exposed[i];
        patch[i] += weight * sticky[j];
        patch[j] += weight * sticky[i];
      }
    }
    for (int chain = 0; chain < structure.chainCount(); chain++) {
      double ofChain = 1;
      double freeOfChain = 0;
      double stickyOfChain = 0;
      double best = 1;
      for (int r = structure.residueStart(chain); r < structure.residueEnd(chain); r++) {
        patch[r] /= area[r] + 10;
        ofChain += exposed[r];
        freeOfChain += free[r];
        stickyOfChain += sticky[r];
        best += free[r] * Math.exp(SHARPNESS * patch[r]);
      }
      double bestFree = Math.log(best / (1 + freeOfChain)) / SHARPNESS;
      for (int r = structure.residueStart(chain); r < structure.residueEnd(chain); r++) {
        nodes.set(r, 0, exposed[r]);
        nodes.set(r, 1, 10 * patch[r]);
        nodes.set(r, 2, 10 * stickyOfChain / ofChain);
        nodes.set(r, 3, 10 * bestFree);
        nodes.set(r, 4, 1 - freeOfChain / ofChain);
      }
    }
  }

  @Override
  public FeatureBlock fit(Iterable<Structure> natives) {
    double[][] seen = new double[AminoAcid.ATOM_TYPES][2];
    for (Structure structure : natives) {
      Crowding crowding = new Crowding(structure, Pairs.ofAtoms(structure));
      for (int atom = 0; atom < structure.atomCount(); atom++) {
        if (!structure.isTerminalOxygen(atom)) {
          double[] row = seen[structure.atomType(atom)];
          row[0] += exposure(crowding, atom) * (1 - covered(crowding, atom));
          row[1] += exposure(crowding, atom) * covered(crowding, atom);
        }
      }
    }
    return with(Map.of("energies", Potentials.againstAllTypes(seen, PRIOR)));
  }
}
