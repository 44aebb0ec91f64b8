package bio.egg.train.internal.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BinaryMetricsTest {
  @Test
  void countsCallsAndRanksWithTies() {
    BinaryMetrics metrics = BinaryMetrics.of(new double[] {2, 1, -1, 1, -2}, i -> i < 3);
    assertThat(metrics).isEqualTo(new BinaryMetrics(2, 1, 1, 1, 0.75));
    assertThat(metrics.accuracy()).isEqualTo(0.6);
    assertThat(metrics.f1()).isEqualTo(2 / 3.0);
    assertThat(metrics.mcc()).isEqualTo(1 / 6.0);
  }
}
