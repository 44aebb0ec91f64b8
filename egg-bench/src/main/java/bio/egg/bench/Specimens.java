package bio.egg.bench;

import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** Complexes of any size, made of copies of the enterotoxin in {@code examples}. */
public final class Specimens {
  /** Angstroms between copies, at which they do not touch. */
  private static final int SPACING = 110;

  private Specimens() {}

  /** Takes the toxin's file, residues, a number of files, a folder for them, and their suffix. */
  public static void main(String[] args) throws IOException {
    Structure toxin = Structures.read(Path.of(args[0]));
    for (int number = 0; number < Integer.parseInt(args[2]); number++) {
      Structure specimen = of(toxin, Integer.parseInt(args[1]), number);
      Path file = Path.of(args[3], number + args[4]);
      try (OutputStream out = Files.newOutputStream(file)) {
        Structures.write(specimen, file.toString(), out);
      }
    }
  }

  /** Takes chains in turn until there are enough residues, and shakes each atom by 0.1 A. */
  static Structure of(Structure toxin, int residues, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    StructureBuilder builder = Structure.builder();
    for (int chain = 0, left = residues; left > 0; chain++) {
      int copy = chain / toxin.chainCount();
      int source = chain % toxin.chainCount();
      int length = Math.min(Math.min(left, residues / 2), toxin.chainLength(source));
      left -= length;
      builder.chain(name(chain));
      for (int position = 0; position < length; position++) {
        int residue = toxin.residueStart(source) + position;
        builder.residue(toxin.aminoAcid(residue), position + 1);
        for (int atom = toxin.atomStart(residue); atom < toxin.atomEnd(residue); atom++) {
          builder.atom(
              toxin.slot(atom),
              toxin.x(atom) + 0.06 * random.nextGaussian() + SPACING * (copy % 5),
              toxin.y(atom) + 0.06 * random.nextGaussian() + SPACING * (copy / 5 % 5),
              toxin.z(atom) + 0.06 * random.nextGaussian() + SPACING * (copy / 25));
        }
      }
    }
    return builder.build();
  }

  private static String name(int chain) {
    String last = String.valueOf((char) ('A' + chain % 26));
    return chain < 26 ? last : (char) ('A' + chain / 26 - 1) + last;
  }
}
