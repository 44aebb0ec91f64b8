package bio.egg.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import bio.egg.report.internal.Plot.Point;
import bio.egg.train.internal.metrics.Truth;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlotsTest {
  @TempDir Path folder;

  private static String textOf(String svg) throws Exception {
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new ByteArrayInputStream(svg.getBytes(StandardCharsets.UTF_8)))
        .getDocumentElement()
        .getTextContent();
  }

  @Test
  void drawsCurvesAndKeepsNamesAsText() throws Exception {
    Path table =
        Files.writeString(
            folder.resolve("c.tsv"),
            "stage,epoch,training_loss,validation_loss\n<b>&,0,1,NA\n<b>&,10,0,NA\n");
    String svg = Plots.learningCurves(List.of(table));
    assertThat(svg).contains("M0 -280L280 0");
    assertThat(textOf(svg)).contains("<b>&", "training").doesNotContain("validation");
  }

  @Test
  void putsThePredictionAcrossAndTheTruthUp() throws Exception {
    Path truth = Files.writeString(folder.resolve("t.csv"), "model,target,qs_best\na,t,1\nb,t,0\n");
    Path ours = Files.writeString(folder.resolve("ours.csv"), "model,qs_best\na,0.5\nb,0.25\n");
    String svg = Plots.accuracy(Truth.read(truth), List.of(ours));
    assertThat(svg).contains("M70 0h0M140 -280");
    assertThat(textOf(svg)).contains("ours: qs_best");
  }

  @Test
  void calibrationDoesNotSplitEqualPredictions() {
    assertThat(Plots.means(List.of(new Point(0.5, 0), new Point(0.5, 1), new Point(1, 1))))
        .containsExactly(new Point(0.5, 0.5), new Point(1, 1));
  }
}
