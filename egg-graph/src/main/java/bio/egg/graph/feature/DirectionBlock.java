package bio.egg.graph.feature;

import bio.egg.structure.Structure;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Statistical potentials on where a neighbour lies as seen from an atom's own bonds, after GOAP
 * (Zhou and Skolnick 2011). They know a straight hydrogen bond from a bent one, and a ring's face
 * from its rim. Each is -log(seen / expected) in experimental structures:
 *
 * <ul>
 *   <li>{@code who}: which neighbour is at a place, against the neighbours' overall composition;
 *   <li>{@code where}: whether any neighbour is there, against all directions alike and all atoms'
 *       distances.
 * </ul>
 *
 * <p>A place is a distance and two direction cosines, so mirror images count as one.
 */
final class DirectionBlock extends FittedBlock {
  private static final List<String> ENERGIES = List.of("who", "where", "misplaced");
  private static final float NEAREST = 2.5f;
  private static final float FARTHEST = 5.5f;
  private static final int KNOTS = 7;
  private static final int PLACES = KNOTS * KNOTS * KNOTS;
  private static final int SEPARATION = 3;
  private static final double PRIOR = 10;

  DirectionBlock(Map<String, float[]> tables) {
    super(
        Map.of(
            "who",
            new int[] {AtomKinds.KINDS, AtomKinds.ROLES, PLACES},
            "where",
            new int[] {AtomKinds.KINDS, PLACES}),
        tables);
  }

  @Override
  FittedBlock with(Map<String, float[]> tables) {
    return new DirectionBlock(tables);
  }

  @Override
  public String name() {
    return "direction";
  }

  @Override
  public List<String> nodeColumns() {
    return PairSums.nodeColumns(ENERGIES);
  }

  @Override
  public List<String> edgeColumns() {
    return ENERGIES;
  }

  /** A point among the knots of the three axes. One object is moved from place to place. */
  private static final class Place {
    private int corner;
    private float out;
    private float along;
    private float across;

    void moveTo(float distance, float first, float second) {
      float d = knot((distance - NEAREST) / (FARTHEST - NEAREST));
      float a = knot((first + 1) / 2);
      float b = knot((second + 1) / 2);
      int shell = (int) d;
      int row = (int) a;
      int column = (int) b;
      corner = (shell * KNOTS + row) * KNOTS + column;
      out = d - shell;
      along = a - row;
      across = b - column;
    }

    void moveTo(Structure s, AtomAxes axes, int centre, int neighbour, float distance) {
      float scale = 1 / (distance + 1e-3f);
      float x = scale * (s.x(neighbour) - s.x(centre));
      float y = scale * (s.y(neighbour) - s.y(centre));
      float z = scale * (s.z(neighbour) - s.z(centre));
      moveTo(distance, axes.component(centre, 0, x, y, z), axes.component(centre, 1, x, y, z));
    }

    private static float knot(float share) {
      return share <= 0 ? 0 : (KNOTS - 1) * (share < 0.9999f ? share : 0.9999f);
    }

    float read(float[] table, int row) {
      int at = row * PLACES + corner;
      float near = plane(table, at);
      return near + out * (plane(table, at + KNOTS * KNOTS) - near);
    }

    private float plane(float[] table, int at) {
      float low = table[at] + across * (table[at + 1] - table[at]);
      float high = table[at + KNOTS] + across * (table[at + KNOTS + 1] - table[at + KNOTS]);
      return low + along * (high - low);
    }

    void tally(double[] counts) {
      for (int d = 0; d < 2; d++) {
        for (int a = 0; a < 2; a++) {
          float weight = (d == 0 ? 1 - out : out) * (a == 0 ? 1 - along : along);
          int at = corner + (d * KNOTS + a) * KNOTS;
          counts[at] += weight * (1 - across);
          counts[at + 1] += weight * across;
        }
      }
    }
  }

  private static boolean counts(Structure structure, Pairs pairs, int pair) {
    return pairs.distance[pair] < FARTHEST
        && PairSums.areApart(structure, pairs.first[pair], pairs.second[pair], SEPARATION);
  }

  private static int kind(Structure structure, int atom) {
    return AtomKinds.kind(structure.atomType(atom));
  }

  private static int row(Structure structure, int centre, int neighbour) {
    return kind(structure, centre) * AtomKinds.ROLES
        + AtomKinds.role(structure.atomType(neighbour));
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    float[] who = table("who");
    float[] where = table("where");
    Structure structure = graph.structure();
    Pairs pairs = graph.atomPairs();
    AtomAxes axes = new AtomAxes(structure);
    PairSums sums = new PairSums(graph, nodes, edges, ENERGIES.size());
    Place place = new Place();
    for (int p = 0; p < pairs.count; p++) {
      if (counts(structure, pairs, p)) {
        int i = pairs.first[p];
        int j = pairs.second[p];
        place.moveTo(structure, axes, i, j, pairs.distance[p]);
        float ofPartner = place.read(who, row(structure, i, j));
        float ofPlace = place.read(where, kind(structure, i));
        place.moveTo(structure, axes, j, i, pairs.distance[p]);
        ofPartner += place.read(who, row(structure, j, i));
        ofPlace += place.read(where, kind(structure, j));
        float weight = Smooth.fade(pairs.distance[p], FARTHEST - 1, FARTHEST) / 2;
        float excess = ofPartner + ofPlace - 1;
        sums.select(i, j);
        sums.add(0, weight * ofPartner);
        sums.add(1, weight * ofPlace);
        if (excess > 0) {
          sums.add(2, weight * excess);
        }
      }
    }
    sums.finish();
  }

  @Override
  public FeatureBlock fit(Iterable<Structure> natives) {
    double[][] met = new double[AtomKinds.KINDS * AtomKinds.ROLES][PLACES];
    Place place = new Place();
    for (Structure structure : natives) {
      Pairs pairs = Pairs.ofAtoms(structure);
      AtomAxes axes = new AtomAxes(structure);
      for (int p = 0; p < pairs.count; p++) {
        if (counts(structure, pairs, p)) {
          int i = pairs.first[p];
          int j = pairs.second[p];
          place.moveTo(structure, axes, i, j, pairs.distance[p]);
          place.tally(met[row(structure, i, j)]);
          place.moveTo(structure, axes, j, i, pairs.distance[p]);
          place.tally(met[row(structure, j, i)]);
        }
      }
    }
    double[][] metAny = new double[AtomKinds.KINDS][];
    Arrays.setAll(
        metAny,
        kind ->
            Potentials.columnSums(
                Arrays.copyOfRange(met, kind * AtomKinds.ROLES, (kind + 1) * AtomKinds.ROLES)));
    return with(Map.of("who", partnerEnergies(met, metAny), "where", placeEnergies(metAny)));
  }

  private static float[] partnerEnergies(double[][] met, double[][] metAny) {
    double[] ofRole = new double[AtomKinds.ROLES];
    for (int row = 0; row < met.length; row++) {
      ofRole[row % AtomKinds.ROLES] += Arrays.stream(met[row]).sum();
    }
    double total = Math.max(1, Arrays.stream(ofRole).sum());
    float[] energies = new float[met.length * PLACES];
    for (int cell = 0; cell < energies.length; cell++) {
      int row = cell / PLACES;
      double expected =
          metAny[row / AtomKinds.ROLES][cell % PLACES] * ofRole[row % AtomKinds.ROLES] / total;
      energies[cell] = Potentials.energy(met[row][cell % PLACES], expected, PRIOR);
    }
    return energies;
  }

  private static float[] placeEnergies(double[][] metAny) {
    int directions = KNOTS * KNOTS;
    double[] even = new double[PLACES];
    Place place = new Place();
    // Equal steps in the first cosine and in the angle about that axis cover a sphere evenly.
    int steps = 200;
    for (int i = 0; i < steps; i++) {
      double first = (2 * i + 1.0) / steps - 1;
      for (int j = 0; j < steps; j++) {
        double second = Math.sqrt(1 - first * first) * Math.cos(Math.PI * (j + 0.5) / steps);
        place.moveTo(NEAREST, (float) first, (float) second);
        place.tally(even);
      }
    }
    double[] atPlace = Potentials.columnSums(metAny);
    double total = Math.max(1, Arrays.stream(atPlace).sum());
    float[] energies = new float[metAny.length * PLACES];
    for (int kind = 0; kind < metAny.length; kind++) {
      double share = Arrays.stream(metAny[kind]).sum() / total;
      for (int shell = 0; shell < PLACES; shell += directions) {
        double inShell = share * Arrays.stream(atPlace, shell, shell + directions).sum();
        for (int direction = 0; direction < directions; direction++) {
          energies[kind * PLACES + shell + direction] =
              Potentials.energy(
                  metAny[kind][shell + direction],
                  inShell * even[direction] / (steps * steps),
                  PRIOR);
        }
      }
    }
    return energies;
  }
}
