package bio.egg.graph.feature;

import static bio.egg.graph.feature.Smooth.fade;
import static bio.egg.structure.internal.chemistry.Chemistry.ACCEPTOR;
import static bio.egg.structure.internal.chemistry.Chemistry.APOLAR;
import static bio.egg.structure.internal.chemistry.Chemistry.AROMATIC;
import static bio.egg.structure.internal.chemistry.Chemistry.BACKBONE;
import static bio.egg.structure.internal.chemistry.Chemistry.DONOR;
import static bio.egg.structure.internal.chemistry.Chemistry.NEGATIVE;
import static bio.egg.structure.internal.chemistry.Chemistry.POLAR;
import static bio.egg.structure.internal.chemistry.Chemistry.POSITIVE;
import static bio.egg.structure.internal.chemistry.Chemistry.THIOL;

import bio.egg.structure.Structure;
import bio.egg.structure.internal.chemistry.Chemistry;
import bio.egg.structure.internal.math.Vec;
import java.util.List;
import java.util.stream.Stream;

/**
 * Soft counts of atomic contacts, bonds and clashes between residues that are not neighbours in
 * sequence, and of buried polar atoms that have no partner. Each is given as log(1 + count).
 */
final class ContactBlock implements FeatureBlock {
  private static final List<String> COUNTS =
      List.of(
          "side_side",
          "side_backbone",
          "backbone_side",
          "backbone_backbone",
          "tight",
          "loose",
          "apolar",
          "aromatic",
          "polar_apolar",
          "backbone_bond",
          "side_bond",
          "opposite_charges",
          "like_charges",
          "clash",
          "overlap");
  private static final int TIGHT = 4;
  private static final int LOOSE = 5;
  private static final int BOTH_APOLAR = 6;
  private static final int BOTH_AROMATIC = 7;
  private static final int MIXED = 8;
  private static final int BACKBONE_BOND = 9;
  private static final int SIDE_BOND = 10;
  private static final int OPPOSITE = 11;
  private static final int LIKE = 12;
  private static final int CLASH = 13;
  private static final int OVERLAP = 14;
  private static final List<String> NODE_COLUMNS =
      Stream.concat(
              PairSums.nodeColumns(COUNTS).stream(), Stream.of("unpaired", "unpaired_at_interface"))
          .toList();

  @Override
  public String name() {
    return "contacts";
  }

  @Override
  public List<String> nodeColumns() {
    return NODE_COLUMNS;
  }

  @Override
  public List<String> edgeColumns() {
    return COUNTS;
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    Structure structure = graph.structure();
    Pairs pairs = graph.atomPairs();
    int[] chemistry = Chemistry.of(structure);
    float[] bonds = new float[structure.atomCount()];
    PairSums sums = new PairSums(graph, nodes, edges, COUNTS.size());
    for (int p = 0; p < pairs.count; p++) {
      int i = pairs.first[p];
      int j = pairs.second[p];
      if (!PairSums.areApart(structure, i, j, 2)) {
        continue;
      }
      float distance = pairs.distance[p];
      int a = chemistry[i];
      int b = chemistry[j];
      boolean canBond =
          ((a & DONOR) != 0 && (b & ACCEPTOR) != 0) || ((a & ACCEPTOR) != 0 && (b & DONOR) != 0);
      sums.select(i, j);
      count(sums, a, b, distance, canBond);
      if (canBond && distance < 3.7f) {
        Vec link = Geometry.place(structure, j).minus(Geometry.place(structure, i)).fadingUnit();
        float bond =
            fade(distance, 3.1f, 3.7f)
                * fade((float) outward(structure, i).dot(link), 0.4f, -0.2f)
                * fade((float) -outward(structure, j).dot(link), 0.4f, -0.2f);
        sums.add((a & b & BACKBONE) != 0 ? BACKBONE_BOND : SIDE_BOND, bond);
        bonds[i] += bond;
        bonds[j] += bond;
      }
    }
    Crowding crowding = Crowding.of(graph);
    for (int atom = 0; atom < bonds.length; atom++) {
      if ((chemistry[atom] & POLAR) != 0) {
        float unpaired =
            fade(bonds[atom], 0, 0.7f) * Crowding.burial(crowding.own[atom] + crowding.other[atom]);
        nodes.add(structure.residueOf(atom), 2 * COUNTS.size(), unpaired);
        nodes.add(
            structure.residueOf(atom),
            2 * COUNTS.size() + 1,
            unpaired * fade(crowding.other[atom], 6, 0));
      }
    }
    sums.finish();
  }

  private static void count(PairSums sums, int a, int b, float distance, boolean canBond) {
    float loose = fade(distance, 5.3f, Pairs.ATOM_CUTOFF);
    sums.add(LOOSE, loose);
    if ((a & (POSITIVE | NEGATIVE)) != 0 && (b & (POSITIVE | NEGATIVE)) != 0) {
      sums.add(
          (a & b & (POSITIVE | NEGATIVE)) == 0 ? OPPOSITE : LIKE,
          fade(distance, 3, Pairs.ATOM_CUTOFF));
    }
    float contact = fade(distance, 4.3f, 5.3f);
    if (contact == 0) {
      return;
    }
    sums.add(2 * (a & BACKBONE) + (b & BACKBONE), 2 * (b & BACKBONE) + (a & BACKBONE), contact);
    if ((a & b & APOLAR) != 0) {
      sums.add(BOTH_APOLAR, contact);
      if ((a & b & AROMATIC) != 0) {
        sums.add(BOTH_AROMATIC, contact);
      }
    } else if (((a | b) & APOLAR) != 0 && ((a | b) & POLAR) != 0) {
      sums.add(MIXED, contact);
    }
    if (distance < 4.3f) {
      sums.add(TIGHT, fade(distance, 3.6f, 4.3f));
      // The nearest that the two come in good structures.
      float nearest =
          (a & b & THIOL) != 0 ? 1.9f : canBond ? 2.6f : ((a | b) & POLAR) != 0 ? 3.1f : 3.4f;
      if (distance < nearest) {
        sums.add(CLASH, fade(distance, nearest - 0.8f, nearest));
        sums.add(OVERLAP, fade(distance, nearest - 1.8f, nearest - 0.7f));
      }
    }
  }

  /**
   * The direction away from an atom's covalent neighbours, where its hydrogens or lone pairs are.
   */
  private static Vec outward(Structure structure, int atom) {
    int residue = structure.residueOf(atom);
    Vec place = Geometry.place(structure, atom);
    Vec sum = Vec.ZERO;
    for (int other = structure.atomStart(residue); other < structure.atomEnd(residue); other++) {
      if (other != atom
          && structure.distanceSquared(atom, other) < 4
          && !structure.isTerminalOxygen(other)) {
        sum = sum.plus(place.minus(Geometry.place(structure, other)).fadingUnit());
      }
    }
    if (atom == structure.n(residue) && residue > 0 && structure.bondedToNext(residue - 1)) {
      sum = sum.plus(place.minus(Geometry.place(structure, structure.c(residue - 1))).fadingUnit());
    }
    return sum.fadingUnit();
  }
}
