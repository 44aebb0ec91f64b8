package bio.egg.structure.decoy;

import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import java.util.Random;

/** Models that are wrong as a whole, though much in them looks right from close up. */
public final class GrossErrors {
  private static final double FARTHEST_ADRIFT = 150;
  private static final int SHORTEST_THREADED = 30;

  private GrossErrors() {}

  /** The mirror image, which has every distance of the model. */
  public static Decoy mirrored(Structure model) {
    float[] xyz = model.coordinates();
    for (int i = 0; i < xyz.length; i += 3) {
      xyz[i] = -xyz[i];
    }
    return new Decoy("mirrored", model.withCoordinates(xyz));
  }

  /** Moves some chains, up to half of them, 6 to 150 A clear of the rest. */
  public static Decoy adrift(Structure model, long seed) throws StructureException {
    Random random = new Random(seed);
    DockingPair usual = DockingPair.random(model, Decoys.checkedContacts(model), random);
    DockingPair sides =
        random.nextBoolean()
            ? usual
            : DockingPair.of(
                model,
                random
                    .ints(0, model.chainCount())
                    .distinct()
                    .limit(1 + random.nextInt(model.chainCount() / 2))
                    .toArray());
    double gap = 6 * Math.pow(FARTHEST_ADRIFT / 6, random.nextDouble());
    return new Decoy("adrift", sides.parted(Geometry.randomDirection(random), gap));
  }

  /**
   * Puts a chain's sequence out of register on its backbone, swings its parts, or unravels an end;
   * then refines the result.
   */
  public static Decoy misfolded(Structure model, long seed) throws StructureException {
    Random random = new Random(seed);
    Decoy wrong =
        switch (random.nextInt(3)) {
          case 0 -> new Decoy("threaded", threaded(model, random));
          case 1 -> new Decoy("hinged", hinged(model, random));
          default -> new Decoy("unravelled", Tails.unravelled(model, random));
        };
    return Decoys.refined(wrong.structure(), seed)
        .map(tidy -> new Decoy(wrong.method(), tidy.structure()))
        .orElse(wrong);
  }

  /** Moves groups of an assembly's chains to other places, up to three in turn. */
  public static Decoy rearranged(Structure assembly, double effort, long seed)
      throws StructureException {
    Random random = new Random(seed);
    Structure model = assembly;
    for (int moves = 1 + random.nextInt(Math.min(3, assembly.chainCount())); moves > 0; moves--) {
      Decoys series = Decoys.of(model, effort, random.nextLong());
      model = (random.nextBoolean() ? series.docked() : series.perturbed()).structure();
    }
    return new Decoy("rearranged", model);
  }

  private static Structure hinged(Structure model, Random random) {
    float[] xyz = model.coordinates();
    for (int hinges = random.nextInt(2, 6); hinges > 0; hinges--) {
      new FoldErrors(model, xyz, random).hinge();
    }
    return model.withCoordinates(xyz);
  }

  /** Each residue of one chain takes the backbone of another, 2 to 12 places along. */
  private static Structure threaded(Structure model, Random random) {
    int chain = random.nextInt(model.chainCount());
    int shift =
        (model.chainLength(chain) < SHORTEST_THREADED ? 1 : random.nextInt(2, 13))
            * (random.nextBoolean() ? 1 : -1);
    return SideChains.complete(
        Residues.edited(
            model,
            (r, atoms) -> {
              if (model.chainOf(r) == chain) {
                Residues.clear(atoms, 0, atoms.length);
                if (r + shift >= model.residueStart(chain) && r + shift < model.residueEnd(chain)) {
                  System.arraycopy(Residues.atoms(model, r + shift), 0, atoms, 0, Structure.CB);
                }
              }
            }));
  }
}
