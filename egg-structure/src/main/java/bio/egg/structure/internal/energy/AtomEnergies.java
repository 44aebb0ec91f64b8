package bio.egg.structure.internal.energy;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.NeighborSearch;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.chemistry.Chemistry;
import bio.egg.structure.internal.geometry.Angles;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The physical energy {@link Term}s of each residue, from heavy atoms. They are split as Rosetta's
 * are (Alford et al. 2017), but are not Rosetta's and do not give its numbers. Two residues share
 * the energy between them equally. A missing atom adds nothing, and OXT is ignored. Immutable.
 */
public final class AtomEnergies {
  private static final int TERMS = Term.values().length;
  private static final double REACH = 6;
  private static final double CHARGE_REACH = 12;
  private static final double HBOND_LENGTH = 2.9;
  private static final double HBOND_REACH = 3.7;
  private static final double DISULFIDE_REACH = 2.6;

  private final Structure structure;
  private final double[] energies;
  private final int[] disulfidePartner;

  /** For each polar atom, the unit vector away from its bonded atoms, and how many they are. */
  private final float[] outward;

  private final byte[] anchors;

  private AtomEnergies(Structure structure) {
    this.structure = structure;
    energies = new double[TERMS * structure.residueCount()];
    disulfidePartner = new int[structure.residueCount()];
    outward = new float[3 * structure.atomCount()];
    anchors = new byte[structure.atomCount()];
    Arrays.fill(disulfidePartner, -1);
    addDisulfides();
    addElectrostatics();
    for (int residue = 0; residue < structure.residueCount(); residue++) {
      addProlineClosure(residue);
    }
    for (int atom = 0; atom < structure.atomCount(); atom++) {
      if ((Chemistry.ofType(structure.atomType(atom)) & Chemistry.POLAR) != 0) {
        pointOutward(atom);
      }
    }
    NeighborSearch.of(structure, REACH).forEachPair(this::addPair);
  }

  /** Computes every term. */
  public static AtomEnergies of(Structure structure) {
    return new AtomEnergies(structure);
  }

  /** One term of one residue. */
  public double get(Term term, int residue) {
    return energies[place(term, residue)];
  }

  @SuppressWarnings("EnumOrdinal") // Only a place in a private array.
  private static int place(Term term, int residue) {
    return TERMS * residue + term.ordinal();
  }

  private void add(Term term, int atom, double energy) {
    energies[place(term, structure.residueOf(atom))] += energy;
  }

  private void share(Term term, int a, int b, double energy) {
    add(term, a, energy / 2);
    add(term, b, energy / 2);
  }

  private AtomClass classOf(int atom) {
    return AtomClass.of(structure.atomType(atom));
  }

  private AminoAcid acidOf(int atom) {
    return structure.aminoAcid(structure.residueOf(atom));
  }

  /** Rises smoothly from 0 at {@code from} to 1 at {@code to}. */
  private static double ramp(double x, double from, double to) {
    double t = (x - from) / (to - from);
    return t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t);
  }

  private void forEachPair(int[] atoms, double reach, NeighborSearch.PairVisitor visitor) {
    NeighborSearch.of(structure.coordinates(atoms), reach)
        .forEachPair((a, b, squared) -> visitor.visit(atoms[a], atoms[b], squared));
  }

  private void addDisulfides() {
    int[] sulfurs =
        IntStream.range(0, structure.residueCount())
            .map(residue -> structure.atom(residue, "SG"))
            .filter(atom -> atom >= 0)
            .toArray();
    forEachPair(
        sulfurs,
        DISULFIDE_REACH,
        (a, b, squared) -> {
          int first = structure.residueOf(a);
          int second = structure.residueOf(b);
          disulfidePartner[first] = second;
          disulfidePartner[second] = first;
          double sine =
              Math.sin(Angles.dihedral(structure, structure.cb(first), a, b, structure.cb(second)));
          double fit = ramp(Math.abs(Math.sqrt(squared) - 2.04), DISULFIDE_REACH - 2.04, 0);
          share(Term.DISULFIDE, a, b, -fit * (1 + (Double.isNaN(sine) ? 0 : sine * sine)));
        });
  }

  private double charge(int atom) {
    return switch (classOf(atom)) {
      case AMMONIUM -> 1;
      case GUANIDINIUM -> 0.5;
      case CARBOXYLATE -> -0.5;
      default -> 0;
    };
  }

  /** The dielectric constant is 10 r, and the energy is shifted to 0 at the cutoff. */
  private void addElectrostatics() {
    forEachPair(
        IntStream.range(0, structure.atomCount()).filter(atom -> charge(atom) != 0).toArray(),
        CHARGE_REACH,
        (a, b, squared) -> {
          if (structure.residueOf(a) != structure.residueOf(b)) {
            double shape = 1 / Math.max(squared, 2.6 * 2.6) - 1 / (CHARGE_REACH * CHARGE_REACH);
            share(Term.ELECTROSTATICS, a, b, 33.2 * charge(a) * charge(b) * shape);
          }
        });
  }

  private void addProlineClosure(int residue) {
    int n = structure.n(residue);
    int cd = structure.aminoAcid(residue) == AminoAcid.PRO ? structure.atom(residue, "CD") : -1;
    if (n >= 0 && cd >= 0) {
      double strain = (Math.sqrt(structure.distanceSquared(n, cd)) - 1.47) / 0.1;
      add(Term.PROLINE_CLOSURE, n, Math.log1p(strain * strain));
    }
  }

  private void pointOutward(int atom) {
    int residue = structure.residueOf(atom);
    double x = 0;
    double y = 0;
    double z = 0;
    int from = structure.atomStart(Math.max(0, residue - (structure.slot(atom) == 0 ? 1 : 0)));
    for (int other = from; other < structure.atomEnd(residue); other++) {
      if (bondsBetween(Math.min(atom, other), Math.max(atom, other)) == 1) {
        x += structure.x(atom) - structure.x(other);
        y += structure.y(atom) - structure.y(other);
        z += structure.z(atom) - structure.z(other);
        anchors[atom]++;
      }
    }
    double length = Math.max(1e-3, Math.sqrt(x * x + y * y + z * z));
    outward[3 * atom] = (float) (x / length);
    outward[3 * atom + 1] = (float) (y / length);
    outward[3 * atom + 2] = (float) (z / length);
  }

  /** The bonds between two atoms, {@code a <= b}, of one residue or of two that are joined. */
  private int bondsBetween(int a, int b) {
    int first = structure.residueOf(a);
    int second = structure.residueOf(b);
    if (first == second) {
      return bondsTo(a, structure.slot(b));
    }
    if (second == first + 1 && structure.bondedToNext(first)) {
      return bondsTo(a, Structure.C) + 1 + bondsTo(b, Structure.N);
    }
    int sulfur = Structure.CB + 1;
    return disulfidePartner[first] == second
        ? bondsTo(a, sulfur) + 1 + bondsTo(b, sulfur)
        : Bonds.FAR;
  }

  private int bondsTo(int atom, int slot) {
    return Bonds.between(acidOf(atom), structure.slot(atom), slot);
  }

  /** Atoms up to three bonds apart do not interact, and those four apart count a fifth. */
  private void addPair(int a, int b, float squared) {
    int bonds = bondsBetween(a, b);
    if (bonds < 4 || structure.isTerminalOxygen(a) || structure.isTerminalOxygen(b)) {
      return;
    }
    AtomClass first = classOf(a);
    AtomClass second = classOf(b);
    boolean own = structure.residueOf(a) == structure.residueOf(b);
    boolean mayBond = Chemistry.mayBond(structure.atomType(a), structure.atomType(b));
    double distance = Math.sqrt(squared);
    double weight = (bonds == 4 ? 0.2 : 1) * ramp(distance, REACH, REACH - 1);
    double contact = mayBond ? HBOND_LENGTH : first.radius + second.radius;
    double depth = weight * first.rootOfDepth * second.rootOfDepth;

    // Lennard-Jones, split at its minimum (Weeks, Chandler and Andersen 1971).
    double clamped = Math.max(distance, 0.7 * contact);
    double ratio = contact / clamped;
    double sixth = ratio * ratio * ratio * ratio * ratio * ratio;
    double well = sixth * (sixth - 2);
    share(own ? Term.OWN_ATTRACTION : Term.ATTRACTION, a, b, ratio > 1 ? -depth : depth * well);
    if (ratio > 1) {
      double slope = 12 * sixth * (sixth - 1) / clamped;
      double repulsion = depth * (well + 1 + slope * (clamped - distance));
      share(own ? Term.OWN_REPULSION : Term.REPULSION, a, b, repulsion);
    }

    double apart = Math.max(distance, first.radius + second.radius);
    addDesolvation(a, b, own, distance, weight * first.desolvation(apart) * second.volume);
    addDesolvation(b, a, own, distance, weight * second.desolvation(apart) * first.volume);
    if (mayBond && !own && distance < HBOND_REACH) {
      addHydrogenBond(a, b, distance);
    }
  }

  private void addDesolvation(int atom, int other, boolean own, double distance, double energy) {
    add(own ? Term.OWN_SOLVATION : Term.SOLVATION, atom, energy);
    if (!own && anchors[atom] > 0 && anchors[other] == 0) {
      add(Term.POLAR_BURIAL, atom, energy * facing(atom, other, distance));
    }
  }

  /**
   * How well a polar atom faces another, from 0 to 1. With two bonded atoms, its hydrogen or lone
   * pair lies along their bisector; with one, anywhere but behind.
   */
  private double facing(int atom, int other, double distance) {
    double cosine =
        (outward[3 * atom] * (structure.x(other) - structure.x(atom))
                + outward[3 * atom + 1] * (structure.y(other) - structure.y(atom))
                + outward[3 * atom + 2] * (structure.z(other) - structure.z(atom)))
            / Math.max(1e-3, distance);
    return anchors[atom] > 1 ? ramp(cosine, 0.4, 0.95) : ramp(cosine, -0.2, 0.3);
  }

  private void addHydrogenBond(int a, int b, double distance) {
    boolean firstInBackbone = structure.slot(a) < Structure.CB;
    boolean secondInBackbone = structure.slot(b) < Structure.CB;
    Term term;
    if (firstInBackbone && secondInBackbone) {
      boolean near =
          structure.chainOfAtom(a) == structure.chainOfAtom(b)
              && structure.residueOf(b) - structure.residueOf(a) <= 4;
      term = near ? Term.HBOND_SHORT_RANGE : Term.HBOND_LONG_RANGE;
    } else {
      term =
          firstInBackbone || secondInBackbone
              ? Term.HBOND_BACKBONE_SIDE_CHAIN
              : Term.HBOND_SIDE_CHAIN;
    }
    double fit = ramp(distance, 2, 2.6) * ramp(distance, HBOND_REACH, HBOND_LENGTH);
    share(term, a, b, -fit * facing(a, b, distance) * facing(b, a, distance));
  }
}
