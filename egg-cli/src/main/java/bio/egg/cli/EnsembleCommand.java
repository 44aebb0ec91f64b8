package bio.egg.cli;

import bio.egg.assess.Model;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code egg ensemble}. */
@Command(
    name = "ensemble",
    description = "Joins trained models into one that averages their estimates.",
    footer = {"%nExample:", "  egg ensemble a.safetensors b.safetensors -o both.safetensors"})
final class EnsembleCommand implements Callable<Integer> {
  @Parameters(
      arity = "2..*",
      paramLabel = "MODEL",
      description = "Model files that estimate the same scores.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "The model file to write.")
  private Path output = Path.of("");

  @Override
  public Integer call() throws IOException {
    OutputOptions.checkTarget(output, files);
    List<Model> members = new ArrayList<>();
    for (Path file : files) {
      members.add(Model.read(file));
    }
    UsageException.checking(() -> Model.ensemble(members)).write(output);
    return 0;
  }
}
