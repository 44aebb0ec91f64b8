package bio.egg.structure;

import static org.assertj.core.api.Assertions.assertThat;

import bio.egg.structure.internal.math.Points;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NeighborSearchTest {
  @ParameterizedTest
  @ValueSource(floats = {0, 40, 900, 900_000})
  void findsWhatTryingEveryPairFinds(float spread) {
    Random random = new Random(1);
    for (int count : new int[] {0, 1, 2, 300}) {
      float[] xyz = new float[3 * count];
      for (int i = 0; i < xyz.length; i++) {
        xyz[i] = spread * new Random(i / 150 * 977 + i % 3 * 7919).nextInt(-8, 8) / 8;
        xyz[i] += random.nextInt(30) / 2f;
      }
      NeighborSearch search = NeighborSearch.of(xyz, 5);
      List<Integer> expected = new ArrayList<>();
      NeighborSearch.Hits hits = new NeighborSearch.Hits();
      for (int i = 0; i < count; i++) {
        for (int j = i + 1; j < count; j++) {
          if (Points.distanceSquared(xyz, i, xyz, j) <= 25) {
            expected.add(i * count + j);
          }
        }
        float[] place = {xyz[3 * i] - 7, xyz[3 * i + 1] + 6, xyz[3 * i + 2]};
        float radius = 1 + i % 12;
        int found = search.find(place[0], place[1], place[2], radius, hits);
        assertThat(IntStream.range(0, found).map(hits::point).sorted().toArray())
            .isEqualTo(
                IntStream.range(0, count)
                    .filter(j -> Points.distanceSquared(xyz, j, place, 0) <= radius * radius)
                    .toArray());
      }
      List<Integer> pairs = new ArrayList<>();
      search.forEachPair((i, j, squared) -> pairs.add(i * count + j));
      assertThat(pairs.stream().sorted().toList()).isEqualTo(expected);
    }
  }
}
