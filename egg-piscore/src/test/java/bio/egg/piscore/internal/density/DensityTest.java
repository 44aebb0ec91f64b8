package bio.egg.piscore.internal.density;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import bio.egg.piscore.Examples;
import bio.egg.piscore.features.Interface;
import bio.egg.piscore.features.Thresholds;
import bio.egg.piscore.internal.measure.Interfaces;
import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Points;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import org.apache.commons.math3.transform.DftNormalization;
import org.apache.commons.math3.transform.FastFourierTransformer;
import org.apache.commons.math3.transform.TransformType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DensityTest {
  private static final int SIDE = 64;
  private static final double VOXEL = 1.2;

  @TempDir Path folder;

  private static byte[] fixture(String name) throws IOException {
    try (InputStream in = DensityTest.class.getResourceAsStream(name)) {
      return in.readAllBytes();
    }
  }

  private DensityMap read(byte[] bytes) throws IOException {
    return DensityMap.read(Files.write(folder.resolve("map.mrc"), bytes));
  }

  @ParameterizedTest
  @CsvSource({"xyz.mrc, 0", "zxy-start.mrc, -2", "yxz-origin.mrc, -7.5", "zyx-shorts.mrc, 1"})
  void readsAxisOrdersAndOriginsAsGemmiWritesThem(String name, double firstX) throws IOException {
    DensityMap map = read(fixture(name));
    Grid grid = map.grid;
    assertThat(grid.size).containsExactly(4, 5, 6);
    assertThat(grid.origin[0]).isEqualTo(firstX);
    for (int voxel = 0; voxel < grid.voxels(); voxel++) {
      assertThat((double) map.values[voxel])
          .isEqualTo(
              grid.position(0, voxel % 4)
                  + 10 * grid.position(1, voxel / 4 % 5)
                  + 100 * grid.position(2, voxel / 20));
    }
  }

  @Test
  void readsBigEndianGzippedAndHalfPrecisionMaps() throws IOException {
    byte[] bytes = fixture("zxy-start.mrc");
    ByteBuffer swapped = ByteBuffer.allocate(bytes.length);
    swapped.asIntBuffer().put(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer());
    Path file = folder.resolve("emd.map.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(swapped.array());
    }
    assertThat(DensityMap.read(file).values).isEqualTo(read(bytes).values);

    ByteBuffer halves = ByteBuffer.wrap(fixture("xyz.mrc")).order(ByteOrder.LITTLE_ENDIAN);
    int data = 1024 + halves.getInt(92);
    halves.putInt(12, 12).putShort(data, (short) 0xc100).putShort(data + 2, (short) 1);
    assertThat(read(halves.array()).values).startsWith(-2.5f, 0x1p-24f);
  }

  @ParameterizedTest
  @CsvSource({
    "1146047817, 0, 0, 200",
    "1146047817, 8, 255, 200",
    "1146047817, 9, 127, -56",
    "0, 0, 255, 200",
    "0, 0, 127, -56"
  })
  void readsBytesAsSignedOrNotAsTheHeaderSays(int stamp, int flags, float maximum, float value)
      throws IOException {
    ByteBuffer map = ByteBuffer.wrap(fixture("xyz.mrc")).order(ByteOrder.LITTLE_ENDIAN);
    map.putInt(12, 0).putFloat(80, maximum).putInt(152, stamp).putInt(156, flags);
    map.put(1024 + map.getInt(92), (byte) 200);
    assertThat(read(map.array()).values).startsWith(value);
  }

  @Test
  void namesWhatIsWrongWithAMap() throws IOException {
    byte[] bytes = fixture("xyz.mrc");
    assertThatThrownBy(() -> read(Arrays.copyOf(bytes, bytes.length - 1)))
        .hasMessageEndingWith("map.mrc: the map is cut off");
    assertThatThrownBy(() -> read("ATOM ".repeat(400).getBytes(StandardCharsets.UTF_8)))
        .hasMessageEndingWith("not an MRC map");
    ByteBuffer header = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    assertThatThrownBy(() -> read(header.putInt(0, 1 << 30).array()))
        .hasMessageContaining("at most");
    assertThatThrownBy(() -> read(header.putFloat(60, 120).array()))
        .hasMessageContaining("120.0 degrees");
  }

  @Test
  void bothScoresEqualASumOverEveryVoxel() {
    Structure pair =
        Structure.builder()
            .chain("A")
            .residue(AminoAcid.GLY, 1)
            .atom("CA", 5.1, 6.3, 4.2)
            .chain("B")
            .residue(AminoAcid.GLY, 1)
            .atom("CA", 8.3, 7.4, 5.9)
            .build();
    Grid grid =
        new Grid(new int[] {16, 16, 16}, new double[] {-1, 0, -2}, new double[] {1, 0.9, 1.1});
    float[] values = new float[grid.voxels()];
    Random random = new Random(1);
    double sigma = 0.225 * 6;
    SimpleRegression regression = new SimpleRegression();
    double[] first = new double[3];
    for (int voxel = 0; voxel < values.length; voxel++) {
      float[] at = {
        (float) grid.position(0, voxel % 16),
        (float) grid.position(1, voxel / 16 % 16),
        (float) grid.position(2, voxel / 256)
      };
      double toA = Points.distanceSquared(at, 0, pair.coordinates(), 0) / (sigma * sigma);
      double toB = Points.distanceSquared(at, 0, pair.coordinates(), 1) / (sigma * sigma);
      double model = Math.exp(-toA / 2) + Math.exp(-toB / 2);
      values[voxel] = (float) (model + 0.3 * random.nextGaussian());
      if (Math.min(toA, toB) < 2.5 * 2.5) {
        regression.addData(model, values[voxel]);
      }
      if (toA < 2.5 * 2.5) {
        first[0] += model * values[voxel];
        first[1] += model * model;
        first[2] += values[voxel] * values[voxel];
      }
    }
    MapFit fit = new MapFit(new DensityMap(grid, values), 6, pair);
    assertThat(fit.crossCorrelation(new Interfaces(Thresholds.ANY_CONTACT).of(pair).get(0)))
        .isCloseTo(regression.getR(), within(1e-4));
    assertThat(fit.smoc(0)).isCloseTo(first[0] / Math.sqrt(first[1] * first[2]), within(1e-4));
  }

  @ParameterizedTest
  @ValueSource(doubles = {5, 8, 12})
  void theTrueModelFitsAFilteredMapBetterThanAShiftedOne(double resolution) throws IOException {
    Structure dimer = Examples.read("1hpv");
    Interface contact = new Interfaces(Thresholds.ANY_CONTACT).of(dimer).get(0);
    DensityMap map = lowPass(dimer, resolution);
    MapFit right = new MapFit(map, resolution, dimer);
    MapFit wrong = new MapFit(map, resolution, Examples.shifted(dimer, 3, 3, 3));
    assertThat(right.covers(contact)).isTrue();
    assertThat(right.crossCorrelation(contact))
        .isBetween(0.8, 1.0)
        .isGreaterThan(wrong.crossCorrelation(contact) + 0.05);
    assertThat(right.meanSmoc(contact))
        .isBetween(0.8, 1.0)
        .isGreaterThan(wrong.meanSmoc(contact) + 0.01);
    assertThat(new MapFit(map, resolution, Examples.shifted(dimer, 200, 0, 0)).covers(contact))
        .isFalse();
  }

  /**
   * Point atoms, with every frequency beyond the resolution cut off: unlike the Gaussians under
   * test.
   */
  private static DensityMap lowPass(Structure structure, double resolution) {
    float[] xyz = structure.coordinates();
    double[] origin =
        Arrays.stream(Points.centroid(xyz, 0, structure.atomCount()))
            .map(centre -> centre - VOXEL * SIDE / 2)
            .toArray();
    Grid grid = new Grid(new int[] {SIDE, SIDE, SIDE}, origin, new double[] {VOXEL, VOXEL, VOXEL});
    double[][] density = new double[2][grid.voxels()];
    for (int at = 0; at < xyz.length; at += 3) {
      density[0][
          grid.index(
              grid.firstFrom(0, xyz[at] - VOXEL / 2),
              grid.firstFrom(1, xyz[at + 1] - VOXEL / 2),
              grid.firstFrom(2, xyz[at + 2] - VOXEL / 2))]++;
    }
    transform(density, TransformType.FORWARD);
    for (int voxel = 0; voxel < grid.voxels(); voxel++) {
      double squared = 0;
      for (int rest = voxel; rest > 0; rest /= SIDE) {
        squared += Math.pow(Math.min(rest % SIDE, SIDE - rest % SIDE) / (SIDE * VOXEL), 2);
      }
      if (squared > 1 / (resolution * resolution)) {
        density[0][voxel] = 0;
        density[1][voxel] = 0;
      }
    }
    transform(density, TransformType.INVERSE);
    float[] values = new float[grid.voxels()];
    for (int voxel = 0; voxel < values.length; voxel++) {
      values[voxel] = (float) density[0][voxel];
    }
    return new DensityMap(grid, values);
  }

  private static void transform(double[][] cube, TransformType type) {
    double[][] line = new double[2][SIDE];
    for (int stride = 1; stride < cube[0].length; stride *= SIDE) {
      for (int row = 0; row < SIDE * SIDE; row++) {
        int first = row / stride * stride * SIDE + row % stride;
        for (int i = 0; i < 2 * SIDE; i++) {
          line[i % 2][i / 2] = cube[i % 2][first + i / 2 * stride];
        }
        FastFourierTransformer.transformInPlace(line, DftNormalization.STANDARD, type);
        for (int i = 0; i < 2 * SIDE; i++) {
          cube[i % 2][first + i / 2 * stride] = line[i % 2][i / 2];
        }
      }
    }
  }
}
