package bio.egg.structure.decoy;

import bio.egg.structure.NeighborSearch;
import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.StructureException;
import bio.egg.structure.compare.Reference;
import bio.egg.structure.internal.math.Vec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Complexes put together from chains that were solved in different structures. */
public final class Partners {
  private static final double CONTACT = 5;
  private static final double FAR = 100;

  /**
   * Poses of two chains that do not bind each other.
   *
   * @param apart the two chains far from each other, which is the truth about them
   */
  public record Mismatch(Structure apart, List<Decoy> poses) {}

  private Partners() {}

  /**
   * Lays partners that were solved alone on their places in a complex. The chains are renamed.
   *
   * @throws StructureException if a partner has no chain of the complex
   */
  public static Structure assembled(List<Structure> partners, Reference complex)
      throws StructureException {
    List<Structure> placed = new ArrayList<>();
    for (Structure partner : partners) {
      placed.add(
          WrongPoses.onto(partner, complex.structure(), complex.compare(partner)).apply(partner));
    }
    return joined(placed);
  }

  /**
   * Docks the first chain of one dimer on the second chain of another. Poses that use the first
   * chain's own binding site are preferred, as a predictor prefers an antibody's loops.
   *
   * @throws StructureException unless both have two chains, which touch
   */
  public static Mismatch swapped(
      Structure first, Structure second, int count, double effort, long seed)
      throws StructureException {
    for (Structure dimer : List.of(first, second)) {
      Decoys.checkedContacts(dimer);
      if (dimer.chainCount() != 2) {
        throw new StructureException(
            Status.NO_INTERFACE,
            "partners are swapped between complexes of two chains, not " + dimer.chainCount());
      }
    }
    float[] site =
        first.coordinates(DockingPair.of(first, 0).boundary(first.coordinates(), CONTACT).atoms);
    DockingPair sides =
        DockingPair.of(joined(List.of(first.selectChains(0), second.selectChains(1))), 0);
    NeighborSearch receptor = NeighborSearch.of(sides.receptor(), CONTACT);
    Random random = new Random(seed);
    List<Decoy> poses =
        WrongPoses.softDocking(sides).search(effort).stream()
            .map(
                pose ->
                    new Pose(
                        pose.motion(),
                        pose.energy() * touching(pose.motion().apply(site), receptor)))
            .sorted(Comparator.comparingDouble(Pose::energy))
            .limit(count)
            .map(
                pose ->
                    new Decoy(
                        "swapped", Refinement.refine(sides, pose.motion(), random.nextLong())))
            .toList();
    return new Mismatch(sides.parted(new Vec(1, 0, 0), FAR), poses);
  }

  private static long touching(float[] points, NeighborSearch others) {
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    return IntStream.range(0, points.length / 3)
        .filter(i -> others.find(points[3 * i], points[3 * i + 1], points[3 * i + 2], hits) > 0)
        .count();
  }

  private static Structure joined(List<Structure> parts) {
    StructureBuilder builder = Structure.builder();
    int chains = 0;
    for (Structure part : parts) {
      for (int chain = 0; chain < part.chainCount(); chain++, chains++) {
        String name = (char) ('A' + chains % 26) + (chains < 26 ? "" : String.valueOf(chains / 26));
        builder.chain(name).copyResidues(part, part.residueStart(chain), part.residueEnd(chain));
      }
    }
    return builder.build();
  }
}
