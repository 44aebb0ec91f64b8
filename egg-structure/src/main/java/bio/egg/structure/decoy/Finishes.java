package bio.egg.structure.decoy;

import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Random damage and tidying that know nothing of a model's accuracy. When right and wrong models
 * get them alike, a network cannot learn the label from the traces of whoever made a model.
 */
public final class Finishes {
  private enum Finish {
    // In the order in which they are applied.
    TAILED(0.10),
    GAPPED(0.12),
    RELAXED(0.15),
    REPACKED(0.17),
    IDEALISED(0.22),
    STRIPPED(0.13),
    SCALED(0.09),
    NOISY(0.27);

    final double chance;

    Finish(double chance) {
      this.chance = chance;
    }
  }

  private Finishes() {}

  /** Gives a decoy at least one finish, and adds their names to its method. */
  public static Decoy vary(Decoy decoy, long seed) throws StructureException {
    Random random = new Random(seed);
    List<Finish> drawn = List.of();
    while (drawn.isEmpty()) {
      drawn =
          Stream.of(Finish.values()).filter(finish -> random.nextDouble() < finish.chance).toList();
    }
    Decoy result = decoy;
    for (Finish finish : drawn) {
      result =
          new Decoy(
              result.method() + "+" + finish.name().toLowerCase(Locale.ROOT),
              apply(finish, result.structure(), random));
    }
    return result;
  }

  private static Structure apply(Finish finish, Structure model, Random random)
      throws StructureException {
    return switch (finish) {
      case TAILED -> Tails.added(model, random);
      case GAPPED -> gapped(model, random);
      case RELAXED -> Decoys.refined(model, random.nextLong()).map(Decoy::structure).orElse(model);
      case REPACKED -> repacked(model);
      case IDEALISED -> idealised(model);
      case STRIPPED -> stripped(model, random);
      case SCALED -> scaled(model, random.nextDouble(0.95, 1.05));
      case NOISY -> shaken(model, 0.1 * Math.pow(10, random.nextDouble()), random);
    };
  }

  /** Moves every atom at random, by this RMSD. */
  static Structure shaken(Structure model, double rmsd, Random random) {
    float[] xyz = model.coordinates();
    for (int i = 0; i < xyz.length; i++) {
      xyz[i] += (float) (rmsd / Math.sqrt(3) * random.nextGaussian());
    }
    return model.withCoordinates(xyz);
  }

  /** What a model of the backbone alone becomes when it is scored. */
  static Structure repacked(Structure model) {
    return SideChains.complete(
        Residues.edited(
            model,
            (r, atoms) -> {
              if (Residues.hasFrame(model, r)) {
                Residues.clear(atoms, Structure.CB, atoms.length);
              }
            }));
  }

  /** Standard bond lengths and angles, with the torsions kept and missing atoms built. */
  static Structure idealised(Structure model) {
    Structure whole = Relaxation.idealBackbone(SideChains.complete(model));
    return Residues.edited(
        whole,
        (r, atoms) -> {
          if (Residues.isWhole(whole, r)) {
            IdealGeometry.idealiseSideChain(whole.aminoAcid(r), atoms);
          }
        });
  }

  /** Drops the carbonyl oxygens, some side chains, or single atoms. */
  private static Structure stripped(Structure model, Random random) {
    int choice = random.nextInt(3);
    double share = random.nextDouble(0.02, 0.5);
    return Residues.edited(
        model,
        (r, atoms) -> {
          if (!Residues.hasFrame(model, r)) {
            return;
          } else if (choice == 0) {
            Residues.clear(atoms, Structure.O, Structure.CB);
          } else if (choice == 1 && random.nextDouble() < share) {
            Residues.clear(atoms, Structure.CB + random.nextInt(2), atoms.length);
          }
          for (int slot = Structure.O; choice == 2 && slot < atoms.length; slot++) {
            if (random.nextDouble() < share / 2) {
              Residues.clear(atoms, slot, slot + 1);
            }
          }
        });
  }

  /** Drops a few short stretches, as are missing from experimental structures. */
  private static Structure gapped(Structure model, Random random) {
    BitSet dropped = new BitSet();
    for (int gaps = 1 + random.nextInt(1 + model.residueCount() / 250); gaps > 0; gaps--) {
      int start = random.nextInt(model.residueCount());
      int chain = model.chainOf(start);
      int length = Math.min(random.nextInt(1, 7), model.chainLength(chain) / 20);
      dropped.set(start, Math.min(model.residueEnd(chain), start + length));
    }
    return Residues.edited(
        model, (r, atoms) -> Residues.clear(atoms, 0, dropped.get(r) ? atoms.length : 0));
  }

  private static Structure scaled(Structure model, double factor) {
    float[] xyz = model.coordinates();
    for (int i = 0; i < xyz.length; i++) {
      xyz[i] *= (float) factor;
    }
    return model.withCoordinates(xyz);
  }
}
