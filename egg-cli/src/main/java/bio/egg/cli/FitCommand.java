package bio.egg.cli;

import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Input;
import bio.egg.core.Engine;
import bio.egg.core.train.Trainer;
import bio.egg.graph.feature.Statistics;
import bio.egg.structure.Structures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code egg fit}. */
@Command(
    name = "fit",
    description =
        "Fits the potentials and the secondary-structure network of the paper's features.",
    footer = {
      "%nExample:",
      "  egg fit natives/ --output mine.safetensors",
      "  egg features model.pdb --statistics mine.safetensors --output graph.safetensors"
    })
final class FitCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "Experimental structures, or folders of them.")
  private List<String> paths = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "Required. The file to write.")
  private Path output = Path.of("");

  @Mixin private ThreadsOption threads = new ThreadsOption();
  @Mixin private SeedOption seed = new SeedOption();

  @Override
  public Integer call() throws IOException {
    List<Input> inputs = Input.find(paths);
    FeaturesCommand.checkFile(output, inputs.stream().map(Input::path).toList());
    Statistics.Fitter fitter = new Statistics.Fitter();
    int failures;
    try (Progress progress = new Progress("Structures", inputs.size())) {
      failures =
          new Batch(inputs, threads.count(), progress::step)
              .run(
                  file -> {
                    fitter.add(Structures.read(file));
                    return file;
                  },
                  (input, file) -> {});
    }
    if (failures == inputs.size()) {
      throw new IOException("no structure could be read, so nothing is written");
    }
    try (Progress progress = new Progress("Training", 100)) {
      Trainer.Listener listener =
          new Trainer.Listener() {
            @Override
            public void onStep(long done, long total) {
              progress.stepTo(100 * done / total);
            }
          };
      fitter.fit(Engine.java(threads.count()), seed.value(), listener).write(output);
    }
    return failures == 0 ? 0 : 1;
  }
}
