package bio.egg.piscore.internal.measure;

import bio.egg.core.Engine;
import bio.egg.piscore.features.Feature;
import bio.egg.piscore.features.FeatureValues;
import bio.egg.piscore.features.Interface;
import bio.egg.piscore.features.Thresholds;
import bio.egg.structure.Element;
import bio.egg.structure.NeighborSearch;
import bio.egg.structure.Sides;
import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import bio.egg.structure.UnscorableException;
import bio.egg.structure.internal.surface.ShapeComplementarity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the interfaces of a complex and measures them. Immutable, so threads may share it. The time
 * grows with the number of atoms and of sides that touch.
 */
public final class Interfaces {
  private static final double TOUCHING = 5;
  private static final double CLASHING = 2.2;
  private static final int MOST_OVERLAPPING = 200;

  private final Thresholds thresholds;
  private final Conservation conservation;
  private final Engine engine;

  /** Measures the interfaces that pass the thresholds, with no alignment. */
  public Interfaces(Thresholds thresholds) {
    this(thresholds, Conservation.NONE);
  }

  /** Measures the interfaces that pass the thresholds. */
  public Interfaces(Thresholds thresholds, Conservation conservation) {
    this(thresholds, conservation, Engine.java(1));
  }

  /** The same, sharing out the interfaces of one complex among an engine's threads. */
  public Interfaces(Thresholds thresholds, Conservation conservation, Engine engine) {
    this.engine = engine;
    this.thresholds = thresholds;
    this.conservation = conservation;
  }

  /** The interfaces between pairs of chains, in the order of the chains. */
  public List<Interface> of(Structure structure) {
    List<Side> sides =
        IntStream.range(0, structure.chainCount())
            .mapToObj(chain -> new Side(structure, chain))
            .toList();
    Complex complex = prepare(structure, sides);
    List<int[]> pairs = new ArrayList<>();
    for (int side = 0; side < sides.size(); side++) {
      for (int partner : complex.surfaces().laterPartners(side)) {
        pairs.add(new int[] {side, partner});
      }
    }
    List<Optional<Interface>> found =
        new ArrayList<>(Collections.nCopies(pairs.size(), Optional.empty()));
    engine.runAll(
        pairs.size(), i -> found.set(i, measure(complex, pairs.get(i)[0], pairs.get(i)[1])));
    return found.stream().flatMap(Optional::stream).toList();
  }

  /**
   * The interface between two sides, if they have one. As in PISA, a residue that other chains bury
   * too shares its area with those interfaces.
   *
   * @throws UnscorableException if the structure lacks one of the chains
   */
  public Optional<Interface> between(Structure structure, Sides chosen) {
    requireChains(structure, chosen);
    List<Side> sides =
        new ArrayList<>(List.of(side(structure, chosen.a()), side(structure, chosen.b())));
    Set<String> taken = Set.copyOf(chosen.chains());
    for (int chain = 0; chain < structure.chainCount(); chain++) {
      if (!taken.contains(structure.chainName(chain))) {
        sides.add(new Side(structure, chain));
      }
    }
    Complex complex = prepare(structure, sides);
    return complex.surfaces().laterPartners(0).contains(1)
        ? measure(complex, 0, 1)
        : Optional.empty();
  }

  /** What is worked out once for all of a structure's interfaces. */
  private record Complex(
      Structure structure,
      List<Side> sides,
      BuriedSurfaces surfaces,
      IntToDoubleFunction conserved) {}

  private Complex prepare(Structure structure, List<Side> sides) {
    refuseCollapsed(structure);
    double[] conserved = conservation.ofResidues(structure);
    return new Complex(
        structure, sides, new BuriedSurfaces(structure, sides), residue -> conserved[residue]);
  }

  /** The work on an atom grows with its neighbours, so a heap of atoms would take very long. */
  private static void refuseCollapsed(Structure structure) {
    NeighborSearch search = NeighborSearch.of(structure, CLASHING);
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    for (int residue = 0; residue < structure.residueCount(); residue++) {
      int atom = structure.atomStart(residue);
      if (search.find(structure.x(atom), structure.y(atom), structure.z(atom), hits)
          > MOST_OVERLAPPING) {
        throw new UnscorableException(
            Status.TOO_DENSE,
            "more than "
                + MOST_OVERLAPPING
                + " atoms lie on top of each other at residue "
                + structure.residueId(residue));
      }
    }
  }

  private static void requireChains(Structure structure, Sides sides) {
    for (String name : sides.chains()) {
      if (structure.chainIndex(name) < 0) {
        throw new UnscorableException(
            Status.NO_SUCH_CHAIN,
            "there is no protein chain "
                + name
                + "; the chains are "
                + String.join(", ", structure.chainNames()));
      }
    }
  }

  private static Side side(Structure structure, List<String> names) {
    return new Side(structure, names.stream().mapToInt(structure::chainIndex).toArray());
  }

  private Optional<Interface> measure(Complex complex, int first, int second) {
    Structure structure = complex.structure();
    Side a = complex.sides().get(first);
    Side b = complex.sides().get(second);
    Set<Integer> residuesA = new TreeSet<>();
    Set<Integer> residuesB = new TreeSet<>();
    int contactPairs =
        Contacts.between(
            structure,
            alphaCarbons(structure, a),
            alphaCarbons(structure, b),
            thresholds.contactDistance(),
            (one, other, squared) -> {
              residuesA.add(structure.residueOf(one));
              residuesB.add(structure.residueOf(other));
            });
    if (!thresholds.admit(
        Math.min(residuesA.size(), residuesB.size()),
        Math.min(a.residues.length, b.residues.length))) {
      return Optional.empty();
    }
    BuriedSurfaces.Patch patchA = complex.surfaces().patch(first, second);
    BuriedSurfaces.Patch patchB = complex.surfaces().patch(second, first);
    int[] atomsA = Contacts.near(structure, a.atoms, patchB.atoms(), ShapeComplementarity.RANGE);
    int[] atomsB = Contacts.near(structure, b.atoms, patchA.atoms(), ShapeComplementarity.RANGE);
    AtomPairs pairs = new AtomPairs(structure, patchA.residues(), patchB.residues());
    if (Contacts.between(structure, atomsA, atomsB, TOUCHING, pairs) == 0) {
      return Optional.empty();
    }
    ShapeComplementarity shape = ShapeComplementarity.of(structure, atomsA, atomsB);
    List<Integer> residues = Stream.concat(residuesA.stream(), residuesB.stream()).toList();
    Map<Feature, Double> values = new EnumMap<>(Feature.class);
    values.put(Feature.INTERFACE_RESIDUES, (double) residues.size());
    values.put(Feature.POLAR, fraction(structure, residues, "STNQHY"));
    values.put(Feature.HYDROPHOBIC, fraction(structure, residues, "ALIVFWCM"));
    values.put(Feature.CHARGED, fraction(structure, residues, "KRDE"));
    values.put(
        Feature.CONSERVED,
        residues.stream()
            .mapToDouble(complex.conserved()::applyAsDouble)
            .filter(Double::isFinite)
            .average()
            .orElse(Double.NaN));
    values.put(Feature.CONTACT_PAIRS, (double) contactPairs);
    values.put(Feature.SC, shape.sc());
    values.put(Feature.HYDROGEN_BONDS, (double) pairs.hydrogenBonds);
    values.put(Feature.SALT_BRIDGES, (double) pairs.saltBridges);
    values.put(Feature.SOLVATION_ENERGY, patchA.solvationEnergy() + patchB.solvationEnergy());
    values.put(Feature.AREA, (patchA.area() + patchB.area()) / 2);
    values.put(Feature.P_VALUE, Math.sqrt(patchA.pValue() * patchB.pValue()));
    values.put(Feature.CLASHES, (double) pairs.clashes);
    values.put(Feature.SEPARATION, shape.separation());
    return Optional.of(
        new Interface(
            new Sides(a.names, b.names),
            List.copyOf(residuesA),
            List.copyOf(residuesB),
            new FeatureValues(values)));
  }

  private static int[] alphaCarbons(Structure structure, Side side) {
    return IntStream.of(side.residues).map(structure::ca).filter(atom -> atom >= 0).toArray();
  }

  private static double fraction(Structure structure, List<Integer> residues, String letters) {
    return (double)
            residues.stream()
                .filter(r -> letters.indexOf(structure.aminoAcid(r).letter()) >= 0)
                .count()
        / residues.size();
  }

  /** Counts clashes, and bonds between residues that bury area. */
  private static final class AtomPairs implements Contacts.Visitor {
    private final Structure structure;
    private final Bonds bonds;
    private final Set<Integer> buriedA;
    private final Set<Integer> buriedB;
    int clashes;
    int saltBridges;
    int hydrogenBonds;

    AtomPairs(Structure structure, Set<Integer> buriedA, Set<Integer> buriedB) {
      this.structure = structure;
      this.buriedA = buriedA;
      this.buriedB = buriedB;
      bonds = new Bonds(structure);
    }

    @Override
    public void visit(int first, int second, float distanceSquared) {
      boolean disulphide =
          structure.element(first) == Element.S && structure.element(second) == Element.S;
      clashes += distanceSquared < CLASHING * CLASHING && !disulphide ? 1 : 0;
      if (buriedA.contains(structure.residueOf(first))
          && buriedB.contains(structure.residueOf(second))) {
        saltBridges += bonds.isSaltBridge(first, second) ? 1 : 0;
        hydrogenBonds += bonds.isHydrogenBond(first, second) ? 1 : 0;
      }
    }
  }
}
