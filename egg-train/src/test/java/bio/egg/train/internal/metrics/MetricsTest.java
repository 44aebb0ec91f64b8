package bio.egg.train.internal.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class MetricsTest {
  @Test
  void aTieAtTheTopIsAveragedAndCountsAsAFailure() {
    Metrics metrics =
        Metrics.of(
            List.of(
                new Outcome("T", 0.9, 0.8),
                new Outcome("T", 0.9, 0.78),
                new Outcome("T", 0.1, 0.3)));
    assertThat(metrics.top1Loss()).isCloseTo(0.01, within(1e-12));
    assertThat(metrics.under10()).isZero();
    double ideal = 1 + 0.9996 * Math.log(2) / Math.log(3) + 0.75 / 2;
    assertThat(metrics.ndcg3()).isCloseTo(0.75 / 2 / ideal, within(1e-12));
  }

  @Test
  void poolsErrorsAndAveragesCorrelationsOverTargets() {
    Metrics metrics =
        Metrics.of(
            List.of(
                new Outcome("T", 0.2, 0.1),
                new Outcome("T", 0.8, 0.9),
                new Outcome("U", 0.5, 0.4),
                new Outcome("U", 0.5, 0.6),
                new Outcome("V", 0.1, 0.7)));
    assertThat(metrics.l1()).isCloseTo(0.2, within(1e-12));
    assertThat(metrics.mse()).isCloseTo(0.08, within(1e-12));
    assertThat(metrics.pearson()).isCloseTo(0.5, within(1e-12));
    assertThat(metrics.under05()).isEqualTo(2);
  }
}
