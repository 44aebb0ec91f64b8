package bio.egg.graph.feature;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Element;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureBuilder;
import bio.egg.structure.Structures;
import bio.egg.structure.internal.math.Vec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ContactFacesTest {
  private static Map<List<Integer>, Float> faces(Structure structure) {
    Map<List<Integer>, Float> faces = new HashMap<>();
    ContactFaces.forEach(
        structure, Pairs.ofAtoms(structure), (i, j, area, gap) -> faces.put(List.of(i, j), area));
    return faces;
  }

  private static double reach(Structure structure, int atom) {
    Element element = structure.element(atom);
    return element == Element.O ? 2.85 : element == Element.N ? 3 : 3.2;
  }

  /** Counts the points of a grid on the pair's plane that are nearer these two than any other. */
  private static double bySampling(Structure s, int i, int j) {
    Vec link = Geometry.place(s, j).minus(Geometry.place(s, i));
    double height =
        (link.dot(link) + Math.pow(reach(s, i), 2) - Math.pow(reach(s, j), 2)) / 2 / link.length();
    Vec centre = Geometry.place(s, i).plus(link.fadingUnit().times(height));
    Vec u = link.cross(new Vec(1, 2, 3)).fadingUnit();
    Vec v = link.cross(u).fadingUnit();
    int[] others =
        IntStream.range(0, s.atomCount())
            .filter(k -> k != i && k != j && !s.isTerminalOxygen(k) && s.distanceSquared(i, k) < 49)
            .toArray();
    double step = 0.06;
    int inside = 0;
    for (int a = -55; a <= 55; a++) {
      for (int b = -55; b <= 55; b++) {
        Vec point = centre.plus(u.times(a * step)).plus(v.times(b * step));
        double own = power(s, i, point);
        inside += own < 0 && IntStream.of(others).allMatch(k -> power(s, k, point) > own) ? 1 : 0;
      }
    }
    return inside * step * step;
  }

  private static double power(Structure s, int atom, Vec point) {
    Vec offset = point.minus(Geometry.place(s, atom));
    return offset.dot(offset) - reach(s, atom) * reach(s, atom);
  }

  @Test
  void twoLoneAtomsShareTheDiscWhereTheirSpheresMeet() {
    StructureBuilder builder = Structure.builder();
    builder.chain("A").residue(AminoAcid.GLY, 1).atom(Structure.CA, 0, 0, 0);
    builder.chain("B").residue(AminoAcid.GLY, 1).atom(Structure.CA, 0, 2.4, -3.2);
    assertThat(faces(builder.build()).get(List.of(0, 1)))
        .isCloseTo((float) (Math.PI * (3.2 * 3.2 - 2 * 2)), within(1e-3f));
  }

  @Test
  void areasInAProteinAgreeWithSampling() throws IOException {
    Structure s = Structures.read(Path.of(System.getProperty("egg.root"), "examples/1hpv.pdb.gz"));
    Map<List<Integer>, Float> faces = faces(s);
    Pairs pairs = Pairs.ofAtoms(s);
    List<List<Integer>> tried =
        IntStream.range(0, pairs.count)
            .filter(p -> s.chainOfAtom(pairs.first[p]) != s.chainOfAtom(pairs.second[p]))
            .filter(p -> p % 31 == 0)
            .mapToObj(p -> List.of(pairs.first[p], pairs.second[p]))
            .toList();
    assertThat(tried.stream().filter(faces::containsKey).count())
        .isBetween(20L, tried.size() - 20L);
    for (List<Integer> pair : tried) {
      assertThat((double) faces.getOrDefault(pair, 0f))
          .isCloseTo(bySampling(s, pair.get(0), pair.get(1)), within(0.1));
    }
  }
}
