package bio.egg.study.internal;

import java.util.List;
import java.util.function.IntFunction;
import java.util.logging.Level;
import java.util.stream.IntStream;
import org.tribuo.Example;
import org.tribuo.MutableDataset;
import org.tribuo.Output;
import org.tribuo.OutputFactory;
import org.tribuo.impl.ArrayExample;
import org.tribuo.provenance.SimpleDataSourceProvenance;

/** Hands points to Tribuo. */
final class Tribuo {
  /** Tribuo logs every tree. A logger keeps its level only while something holds it. */
  private static final java.util.logging.Logger LOG =
      java.util.logging.Logger.getLogger("org.tribuo");

  static {
    if (LOG.getLevel() == null) {
      LOG.setLevel(Level.WARNING);
    }
  }

  private Tribuo() {}

  /** Tribuo sorts features by name, and these names sort as their places do. */
  static String featureName(int place) {
    return String.valueOf((char) ('a' + place));
  }

  static <T extends Output<T>> Example<T> example(T output, double[] point) {
    return new ArrayExample<>(
        output,
        IntStream.range(0, point.length).mapToObj(Tribuo::featureName).toArray(String[]::new),
        point.clone());
  }

  static <T extends Output<T>> MutableDataset<T> dataset(
      List<double[]> points, OutputFactory<T> factory, IntFunction<T> output) {
    MutableDataset<T> dataset =
        new MutableDataset<>(new SimpleDataSourceProvenance("interfaces", factory), factory);
    for (int i = 0; i < points.size(); i++) {
      dataset.add(example(output.apply(i), points.get(i)));
    }
    return dataset;
  }
}
