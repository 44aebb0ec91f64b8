package bio.egg.graph.feature;

import bio.egg.structure.NeighborSearch;
import bio.egg.structure.OtherResidue;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Vec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Whether the complex is in one piece, and where a residue lies in it. Chains that have drifted off
 * lower the TM-score by their share of the residues, which no interface can show.
 *
 * <p>A piece is a group of chains that are linked, directly or through others: firmly, by a
 * sizeable interface, or loosely, by lying within some 25 A. Links fade, so a piece's size changes
 * smoothly. A strand of DNA or RNA links the chains beside it in both ways, and adds nothing to a
 * piece's size.
 */
final class LayoutBlock implements FeatureBlock {
  /** The total strength of the edges from one chain to another that links them firmly. */
  private static final float FIRM = 25;

  /** A loose link fades out between these distances, in angstroms. */
  private static final float NEAR = 10;

  private static final float FAR = 30;

  /** Loose links are looked for between every so many residues. */
  private static final int SPACING = 5;

  /** Two chains, the lower first. Strands are numbered after the protein chains. */
  private record Link(int first, int second) {}

  @Override
  public String name() {
    return "layout";
  }

  @Override
  public List<String> nodeColumns() {
    return List.of(
        "firm_piece",
        "largest_firm_piece",
        "loose_piece",
        "largest_loose_piece",
        "chain_spread",
        "from_chain_centre",
        "from_centre");
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    Structure structure = graph.structure();
    int column = 0;
    Map<Link, Float> loose = looseLinks(structure);
    Map<Link, Float> firm = firmLinks(graph);
    loose.forEach(
        (link, strength) -> {
          if (link.second >= structure.chainCount()) {
            firm.put(link, strength);
          }
        });
    for (Map<Link, Float> links : List.of(firm, loose)) {
      double[] shares = pieceShares(structure, links);
      double largest = Arrays.stream(shares).max().orElse(0);
      for (int r = 0; r < structure.residueCount(); r++) {
        nodes.set(r, column, shares[structure.chainOf(r)]);
        nodes.set(r, column + 1, largest);
      }
      column += 2;
    }
    Vec middle = centre(structure, 0, structure.residueCount());
    // The distance at which a residue adds half as much to the TM-score as one in its right place.
    double d0 = Math.max(1, 1.24 * Math.cbrt(structure.residueCount() - 15.0) - 1.8);
    for (int chain = 0; chain < structure.chainCount(); chain++) {
      int from = structure.residueStart(chain);
      int to = structure.residueEnd(chain);
      Vec centre = centre(structure, from, to);
      // The radius of gyration of a compact protein of this length (Skolnick et al. 1997).
      double compact = 2.2 * Math.pow(to - from, 0.38);
      double[] distances =
          IntStream.range(from, to)
              .mapToDouble(r -> place(structure, r).minus(centre).length() / compact)
              .toArray();
      double spread = Math.sqrt(Arrays.stream(distances).map(d -> d * d).sum() / distances.length);
      for (int r = from; r < to; r++) {
        nodes.set(r, column, 2 * Math.log1p(spread));
        nodes.set(r, column + 1, Math.log1p(distances[r - from]));
        nodes.set(r, column + 2, Math.log1p(place(structure, r).minus(middle).length() / d0));
      }
    }
  }

  private static Vec place(Structure structure, int residue) {
    return Geometry.place(
        structure,
        structure.ca(residue) >= 0 ? structure.ca(residue) : structure.representative(residue));
  }

  private static Vec centre(Structure structure, int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(r -> place(structure, r))
        .reduce(Vec.ZERO, Vec::plus)
        .times(1.0 / (to - from));
  }

  private static Map<Link, Float> firmLinks(ResidueGraph graph) {
    Map<Link, Float> links = new HashMap<>();
    for (int edge : graph.edgesBetweenChains()) {
      if (graph.source(edge) < graph.target(edge)) {
        links.merge(
            new Link(
                graph.structure().chainOf(graph.source(edge)),
                graph.structure().chainOf(graph.target(edge))),
            graph.strength(edge),
            Float::sum);
      }
    }
    links.replaceAll((pair, total) -> Math.min(1, total / FIRM));
    return links;
  }

  private static Map<Link, Float> looseLinks(Structure structure) {
    List<Vec> points = new ArrayList<>();
    List<Integer> owners = new ArrayList<>();
    for (int chain = 0; chain < structure.chainCount(); chain++) {
      for (int r = structure.residueStart(chain); r < structure.residueEnd(chain); r += SPACING) {
        points.add(place(structure, r));
        owners.add(chain);
      }
    }
    Map<String, Integer> strands = new HashMap<>();
    for (OtherResidue other : structure.others()) {
      if (other.kind().isNucleotide()) {
        OtherResidue.Atom atom = other.atoms().get(0);
        points.add(new Vec(atom.x(), atom.y(), atom.z()));
        owners.add(
            strands.computeIfAbsent(
                other.id().chain(), name -> structure.chainCount() + strands.size()));
      }
    }
    float[] xyz = new float[3 * points.size()];
    for (int point = 0; point < points.size(); point++) {
      points.get(point).store(xyz, point);
    }
    int[] owner = owners.stream().mapToInt(chain -> chain).toArray();
    Map<Link, Float> links = new HashMap<>();
    NeighborSearch.of(xyz, FAR)
        .forEachPair(
            (i, j, squared) -> {
              if (owner[i] != owner[j]) {
                links.merge(
                    new Link(Math.min(owner[i], owner[j]), Math.max(owner[i], owner[j])),
                    Smooth.fade((float) Math.sqrt(squared), NEAR, FAR),
                    Math::max);
              }
            });
    return links;
  }

  /**
   * Returns the share of all residues that each chain's piece has. Another chain counts by the
   * weakest link on the best path to it, so pieces are joined from the strongest link down.
   */
  private static double[] pieceShares(Structure structure, Map<Link, Float> links) {
    int chains =
        Math.max(
            structure.chainCount(),
            1 + links.keySet().stream().mapToInt(Link::second).max().orElse(0));
    int[] piece = IntStream.range(0, chains).toArray();
    double[] size =
        IntStream.range(0, chains)
            .mapToDouble(
                chain ->
                    chain >= structure.chainCount()
                        ? 0
                        : (double) structure.chainLength(chain) / structure.residueCount())
            .toArray();
    double[] shares = size.clone();
    for (Map.Entry<Link, Float> link :
        links.entrySet().stream()
            .sorted(Map.Entry.<Link, Float>comparingByValue().reversed())
            .toList()) {
      int first = piece[link.getKey().first];
      int second = piece[link.getKey().second];
      if (first != second) {
        for (int chain = 0; chain < chains; chain++) {
          if (piece[chain] == first || piece[chain] == second) {
            shares[chain] += link.getValue() * size[piece[chain] == first ? second : first];
            piece[chain] = first;
          }
        }
        size[first] += size[second];
      }
    }
    return shares;
  }
}
