package bio.egg.assess.internal.confidence;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PredictorFilesTest {
  private final PredictorFiles files = new PredictorFiles();

  @ParameterizedTest
  @CsvSource({
    "fold_x_model_3.cif, fold_x_summary_confidences_3.json",
    "x_model.cif.gz, x_summary_confidences.json",
    "model.cif, summary_confidences.json",
    "$1_model_0.cif, confidence_$1_model_0.json",
    "x_unrelaxed_rank_001_m.pdb, x_scores_rank_001_m.json",
    "pred.rank_0.cif, scores.rank_0.json",
    "a.pdb, a.json"
  })
  void findsTheIptmBesideAModel(String model, String json, @TempDir Path folder)
      throws IOException {
    assertThat(files.iptm(folder.resolve(model))).isNull();
    Files.writeString(
        folder.resolve(json), "{\"chains\": {\"iptm\": 0.1}, \"pae\": [[NaN]], \"iptm\": 0.83}");
    assertThat(files.iptm(folder.resolve(model))).isEqualTo(0.83);
    Files.writeString(folder.resolve(json), "{\"iptm\": 0.8");
    assertThat(files.iptm(folder.resolve(model))).isNull();
  }

  /** The file was written by NumPy's {@code savez}, with Chai-1's names and shapes. */
  @Test
  void readsChaisArraysAndNeverMisreadsDamagedOnes(@TempDir Path folder) throws IOException {
    byte[] whole = IOUtils.toByteArray(getClass().getResource("scores.npz"));
    Path model = folder.resolve("pred.model_idx_2.cif");
    Path scores = Files.write(folder.resolve("scores.model_idx_2.npz"), whole);
    assertThat(files.iptm(model)).isEqualTo(0.75);
    for (int at = 0; at < whole.length; at++) {
      byte[] damaged = whole.clone();
      damaged[at] ^= (byte) (1 << at % 8);
      Files.write(scores, damaged);
      assertThat(files.iptm(model)).isIn(0.75, null);
    }
  }

  @Test
  void keepsAlphaFoldMultimersRankingApartFromIptm(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("ranking_debug.json"),
        """
        {"iptm+ptm": {"model_1_multimer_v3_pred_0": 0.4, "model_2_multimer_v3_pred_0": 0.9},
         "order": ["model_2_multimer_v3_pred_0", "model_1_multimer_v3_pred_0"]}
        """);
    assertThat(
            Stream.of(
                "ranked_0.pdb",
                "ranked_1.cif",
                "ranked_2.pdb",
                "unrelaxed_model_1_multimer_v3_pred_0.pdb",
                "relaxed_model_2_multimer_v3_pred_0.pdb"))
        .map(name -> files.multimerRanking(folder.resolve(name)))
        .containsExactly(0.9, 0.4, null, 0.4, 0.9);
    assertThat(files.iptm(folder.resolve("ranked_0.pdb"))).isNull();
  }
}
