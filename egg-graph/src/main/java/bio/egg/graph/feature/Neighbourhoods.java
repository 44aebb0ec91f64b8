package bio.egg.graph.feature;

import bio.egg.structure.NeighborSearch;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Vec;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The residues around each residue, as seen from its backbone. Only N, CA and C are read, so side
 * chains and carbonyl oxygens may be missing or misplaced. A residue that lacks one of the three
 * has no neighbours and is nobody's.
 */
final class Neighbourhoods {
  /** The numbers that describe one neighbour. */
  static final int WIDTH = 36;

  /** Neighbours fade out between these distances of their ideal CB atoms, in angstroms. */
  private static final float FULL = 8.5f;

  private static final float CUTOFF = 10.5f;

  /** Where a residue's vectors lie among its numbers: two places, then the axes of its frame. */
  private static final int CA = 0;

  private static final int CB = 3;
  private static final int AXES = 6;
  private static final int STRIDE = 15;

  private static final int SHELLS = 6;
  private static final int SEQUENCE_REACH = 4;

  /** For each neighbour: its centre's place among the centres, its residue, and its weight. */
  final int[] centre;

  final int[] neighbour;
  final float[] weight;

  /** {@link #WIDTH} numbers for each neighbour. */
  final float[] geometry;

  /** Finds the neighbours of some residues. */
  Neighbourhoods(Structure structure, int[] centres) {
    Frame[] frames = Frame.all(structure);
    float[] places = new float[STRIDE * frames.length];
    float[] betas = new float[3 * frames.length];
    boolean[] whole = new boolean[frames.length];
    for (int r = 0; r < frames.length; r++) {
      Frame frame = frames[r];
      whole[r] = (structure.n(r) | structure.ca(r) | structure.c(r)) >= 0;
      Vec alpha = whole[r] ? Geometry.place(structure, structure.ca(r)) : frame.centre();
      int at = STRIDE * r;
      for (Vec v :
          List.of(
              alpha,
              alpha.plus(frame.side().times(1.53)),
              frame.side(),
              frame.along(),
              frame.normal())) {
        places[at++] = (float) v.x();
        places[at++] = (float) v.y();
        places[at++] = (float) v.z();
      }
      System.arraycopy(places, STRIDE * r + CB, betas, 3 * r, 3);
    }
    NeighborSearch search = NeighborSearch.of(betas, CUTOFF);
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    IntStream.Builder owners = IntStream.builder();
    IntStream.Builder others = IntStream.builder();
    for (int c = 0; c < centres.length; c++) {
      int i = centres[c];
      int found =
          whole[i] ? search.find(betas[3 * i], betas[3 * i + 1], betas[3 * i + 2], hits) : 0;
      for (int hit = 0; hit < found; hit++) {
        if (hits.point(hit) != i && whole[hits.point(hit)]) {
          owners.add(c);
          others.add(hits.point(hit));
        }
      }
    }
    centre = owners.build().toArray();
    neighbour = others.build().toArray();
    weight = new float[centre.length];
    geometry = new float[WIDTH * centre.length];
    for (int n = 0; n < centre.length; n++) {
      int i = centres[centre[n]];
      int j = neighbour[n];
      weight[n] = Smooth.fade(describe(places, STRIDE * i, STRIDE * j, WIDTH * n), FULL, CUTOFF);
      if (Math.abs(j - i) <= SEQUENCE_REACH && structure.chainOf(i) == structure.chainOf(j)) {
        geometry[WIDTH * (n + 1) - SEQUENCE_REACH + (j < i ? j - i : j - i - 1)] = 1;
      }
    }
  }

  /** Writes all of a neighbour's numbers but its offset in sequence, and returns its distance. */
  private float describe(float[] p, int i, int j, int start) {
    float x = p[j + CB] - p[i + CB];
    float y = p[j + CB + 1] - p[i + CB + 1];
    float z = p[j + CB + 2] - p[i + CB + 2];
    float distance = (float) Math.sqrt(x * x + y * y + z * z + 1e-6f);
    int at = start;
    for (int axis = AXES; axis < STRIDE; axis += 3) {
      float offset = x * p[i + axis] + y * p[i + axis + 1] + z * p[i + axis + 2];
      geometry[at++] = offset / 3;
      geometry[at++] = 2 * offset / distance;
      geometry[at++] = 2 * (x * p[j + axis] + y * p[j + axis + 1] + z * p[j + axis + 2]) / distance;
      for (int other = AXES; other < STRIDE; other += 3) {
        geometry[at++] =
            p[i + axis] * p[j + other]
                + p[i + axis + 1] * p[j + other + 1]
                + p[i + axis + 2] * p[j + other + 2];
      }
    }
    for (int shell = 0; shell < SHELLS; shell++) {
      geometry[at++] = 2 * Math.max(0, 1 - Math.abs(distance - 3.5f - 1.2f * shell) / 1.2f);
    }
    // A point 2.5 CA-CB bonds out stands for the middle of a long side chain.
    geometry[at++] = gap(p, i, 0, j, 0);
    geometry[at++] = gap(p, i, 2.5f, j, 0);
    geometry[at++] = gap(p, i, 2.5f, j, 1);
    geometry[at] = gap(p, i, 2.5f, j, 2);
    return distance;
  }

  /** The scaled distance between points so many CA-CB bonds out from two residues' CA atoms. */
  private static float gap(float[] p, int i, float outOfFirst, int j, float outOfSecond) {
    float squared = 0;
    for (int axis = 0; axis < 3; axis++) {
      float first = p[i + CA + axis] + outOfFirst * (p[i + CB + axis] - p[i + CA + axis]);
      float second = p[j + CA + axis] + outOfSecond * (p[j + CB + axis] - p[j + CA + axis]);
      squared += (first - second) * (first - second);
    }
    return ((float) Math.sqrt(squared) - 7) / 2;
  }
}
