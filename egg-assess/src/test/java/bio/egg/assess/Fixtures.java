package bio.egg.assess;

import static org.assertj.core.api.Assertions.assertThat;

import bio.egg.core.internal.io.AtomicFiles;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.Structures;
import bio.egg.structure.internal.math.Points;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;

/** The example structures, changed in the ways that tests need. */
public final class Fixtures {
  private Fixtures() {}

  public static Path example(String name) {
    return Path.of(System.getProperty("egg.root"), "examples", name);
  }

  public static Structure read(String name) {
    try {
      return Structures.read(example(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Moves the last chain away from the centre of the others, or towards it. */
  public static Structure pulled(Structure structure, double angstroms) {
    float[] xyz = structure.coordinates();
    int first = structure.chainAtomStart(structure.chainCount() - 1);
    double[] rest = Points.centroid(xyz, 0, first);
    double[] last = Points.centroid(xyz, first, structure.atomCount());
    double length =
        Math.sqrt(
            IntStream.range(0, 3).mapToDouble(axis -> Math.pow(last[axis] - rest[axis], 2)).sum());
    for (int i = 3 * first; i < xyz.length; i++) {
      xyz[i] += (float) (angstroms * (last[i % 3] - rest[i % 3]) / length);
    }
    return structure.withCoordinates(xyz);
  }

  /** Moves each atom at random, by this root-mean-square distance. */
  public static Structure shaken(Structure structure, double angstroms, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    float[] xyz = structure.coordinates();
    for (int i = 0; i < xyz.length; i++) {
      xyz[i] += (float) (angstroms / Math.sqrt(3) * random.nextGaussian());
    }
    return structure.withCoordinates(xyz);
  }

  /** Keeps the residues and the atoms' slots that pass, without their B-factors. */
  public static Structure keeping(Structure s, IntPredicate residues, IntPredicate slots) {
    StructureBuilder builder = Structure.builder();
    for (int r : IntStream.range(0, s.residueCount()).filter(residues).toArray()) {
      builder.chain(s.chainName(s.chainOf(r))).residue(s.aminoAcid(r), s.residueNumber(r));
      for (int atom = s.atomStart(r); atom < s.atomEnd(r); atom++) {
        if (slots.test(s.slot(atom))) {
          builder.atom(s.slot(atom), s.x(atom), s.y(atom), s.z(atom));
        }
      }
    }
    return builder.build();
  }

  public static Path write(Structure structure, Path file) throws IOException {
    AtomicFiles.write(file, out -> Structures.write(structure, file.toString(), out));
    return file;
  }

  /** Compiles a program of the manual against the tests' class path, and returns its loader. */
  public static URLClassLoader compiled(Path source) throws IOException {
    String classPath = System.getProperty("java.class.path");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", classPath, source.toString()))
        .isZero();
    return new URLClassLoader(
        new URL[] {source.getParent().toUri().toURL()}, Fixtures.class.getClassLoader());
  }
}
