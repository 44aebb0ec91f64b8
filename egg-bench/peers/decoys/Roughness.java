import bio.egg.structure.AminoAcid;
import bio.egg.structure.internal.geometry.Angles;
import bio.egg.structure.NeighborSearch;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import java.nio.file.Path;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * For decoy_quality.py: prints, for each file, traces of who made it that single chains show. They
 * are the spreads of bonds and angles, missing atoms, breaks, and clashes within chains.
 */
public class Roughness {
  public static void main(String[] args) throws Exception {
    for (String file : args) {
      Structure s = Structures.read(Path.of(file));
      DoubleStream.Builder values = DoubleStream.builder();
      IntToDoubleFunction[] measures = {
        r -> length(s, s.n(r), s.ca(r)),
        r -> length(s, s.c(r), s.o(r)),
        r -> length(s, s.ca(r), s.cb(r)),
        r -> s.bondedToNext(r) ? length(s, s.c(r), s.n(r + 1)) : Double.NaN,
        r -> Angles.plane(s, s.n(r), s.ca(r), s.c(r)),
        r -> Angles.dihedral(s, s.n(r), s.c(r), s.ca(r), s.cb(r)),
        r -> s.bondedToNext(r) ? Math.abs(omega(s, r)) : Double.NaN,
        r -> Math.cos(3 * chi(s, r)),
        r -> (s.atomEnd(r) - s.atomStart(r)) < s.aminoAcid(r).atomCount() ? 1 : 0,
        r -> s.bondedToNext(r) || r + 1 == s.residueEnd(s.chainOf(r)) ? 0 : 1
      };
      for (IntToDoubleFunction measure : measures) {
        double[] all =
            IntStream.range(0, s.residueCount())
                .mapToDouble(measure)
                .filter(Double::isFinite)
                .toArray();
        double mean = DoubleStream.of(all).average().orElse(0);
        values.add(mean);
        values.add(DoubleStream.of(all).map(value -> Math.abs(value - mean)).average().orElse(0));
      }
      int[] clashes = {0};
      NeighborSearch.of(s, 2.5)
          .forEachPair(
              (i, j, squared) -> {
                boolean apart = Math.abs(s.residueOf(i) - s.residueOf(j)) > 1;
                clashes[0] += apart && s.chainOfAtom(i) == s.chainOfAtom(j) ? 1 : 0;
              });
      values.add((double) clashes[0] / s.residueCount());
      System.out.println(
          values.build().mapToObj(String::valueOf).collect(Collectors.joining("\t")));
    }
  }

  private static double length(Structure s, int a, int b) {
    return a < 0 || b < 0 ? Double.NaN : Math.sqrt(s.distanceSquared(a, b));
  }

  private static double omega(Structure s, int r) {
    return Angles.dihedral(s, s.ca(r), s.c(r), s.n(r + 1), s.ca(r + 1));
  }

  private static double chi(Structure s, int r) {
    int gamma = s.aminoAcid(r).atomCount() > 5 ? s.atom(r, Structure.CB + 1) : -1;
    return s.aminoAcid(r) == AminoAcid.PRO
        ? Double.NaN
        : Angles.dihedral(s, s.n(r), s.ca(r), s.cb(r), gamma);
  }
}
