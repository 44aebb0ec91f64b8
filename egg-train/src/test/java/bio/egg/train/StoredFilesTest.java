package bio.egg.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import bio.egg.assess.Assessment;
import bio.egg.assess.Egg;
import bio.egg.assess.Fixtures;
import bio.egg.core.Engine;
import bio.egg.core.internal.io.AtomicFiles;
import bio.egg.core.train.Epoch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that the first release wrote. They are never made again: later releases must open them. */
class StoredFilesTest {
  @TempDir Path folder;

  private Path unpack(String name, Path file) throws IOException {
    try (InputStream in =
        new GZIPInputStream(StoredFilesTest.class.getResourceAsStream(name + ".gz"))) {
      AtomicFiles.write(file, in::transferTo);
    }
    return file;
  }

  @Test
  void aModelOfVersion1ScoresAsItDid() throws IOException {
    Assessment found =
        Egg.load(unpack("model-1.safetensors", folder.resolve("model")))
            .assess(Fixtures.read("1hpv-displaced.cif.gz"));
    assertThat(
            new double[] {
              found.tmScore().value(),
              found.qsBest().value(),
              found.qsBest().quantile(0.3),
              found.interfaces().get(0).accuracy(),
              found.residues().get(7).lddt()
            })
        .containsExactly(new double[] {0.76266, 0.59369, 0.35084, 0.93733, 0.94970}, within(1e-4));
  }

  @Test
  void aCheckpointOfVersion1Resumes() throws IOException {
    Path checkpoints = folder.resolve("checkpoints");
    unpack("checkpoint-1.safetensors", checkpoints.resolve("backbone.checkpoint"));
    Recipe recipe =
        Presets.read(
            unpack("recipe-1.json", folder.resolve("recipe.json")), Presets.named(Presets.DEFAULT));
    List<List<Epoch>> curves = new ArrayList<>();
    Training.Listener listener =
        new Training.Listener() {
          @Override
          public void onCurve(String stage, List<Epoch> curve) {
            curves.add(curve);
          }
        };
    Training.on(Dimers.pulledApart(folder))
        .holdout(Holdout.share(0.25))
        .engine(Engine.java(1))
        .checkpoints(checkpoints)
        .listener(listener)
        .train(recipe);
    assertThat(curves.get(0)).as("it goes on from the second epoch").hasSize(3);
    assertThat(curves.get(0).get(2).trainingLoss()).isCloseTo(3.34111, within(1e-4));
  }
}
