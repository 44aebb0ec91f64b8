package bio.egg.assess.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PredictorFilesTest {
  @ParameterizedTest
  @CsvSource({
    "fold_x_model_3.cif, fold_x_summary_confidences_3.json",
    "x_model.cif.gz, x_summary_confidences.json",
    "$1_model_0.cif, confidence_$1_model_0.json",
    "x_unrelaxed_rank_001_m.pdb, x_scores_rank_001_m.json",
    "pred.rank_0.cif, scores.rank_0.json",
    "a.pdb, a.json"
  })
  void findsTheIptmBesideAModel(String model, String json, @TempDir Path folder)
      throws IOException {
    assertThat(PredictorFiles.iptm(folder.resolve(model))).isNull();
    Files.writeString(
        folder.resolve(json), "{\"chains\": {\"iptm\": 0.1}, \"pae\": [[1]], \"iptm\": 0.83}");
    assertThat(PredictorFiles.iptm(folder.resolve(model))).isEqualTo(0.83);
    Files.writeString(folder.resolve(json), "{\"iptm\":");
    assertThat(PredictorFiles.iptm(folder.resolve(model))).isNull();
  }
}
