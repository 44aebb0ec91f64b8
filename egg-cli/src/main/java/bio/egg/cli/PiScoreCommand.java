package bio.egg.cli;

import bio.egg.assess.batch.Input;
import bio.egg.assess.internal.interfaces.OriginalTables;
import bio.egg.assess.internal.interfaces.PiScoreJob;
import bio.egg.core.Engine;
import bio.egg.piscore.PiScorer;
import bio.egg.piscore.features.Thresholds;
import bio.egg.piscore.internal.density.DensityMap;
import bio.egg.piscore.internal.svm.PiModel;
import bio.egg.structure.Sides;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code egg piscore}. */
@Command(
    name = "piscore",
    description = "Scores each interface: above 0 it looks native, below 0 it does not.",
    footer = {
      "%nExamples:",
      "  egg piscore models/",
      "  egg piscore antibody.cif --chains H+L:A",
      "  egg piscore model.pdb --alignment a.a3m --alignment b.a3m",
      "  egg piscore fitted.cif --map emd_1234.map.gz --resolution 6.5",
      "  egg piscore models/ --paper-thresholds --format original --output pi_output",
      "%n--format original writes the original program's tables into the folder --output."
    })
final class PiScoreCommand implements Callable<Integer> {
  @Mixin private BatchOptions batch = new BatchOptions();

  @Mixin private ChainsOption chains = new ChainsOption();

  @Option(
      names = {"--alignment", "--alignments"},
      paramLabel = "PATH",
      description =
          "An alignment (A3M, FASTA or Stockholm) whose first sequence is a chain's, for conservation. Give one for each different chain, or a folder of them.")
  private List<Path> alignments = new ArrayList<>();

  @Option(
      names = "--map",
      paramLabel = "FILE",
      description = "An MRC map that the models are fitted in. Adds the columns ccc and smoc.")
  private @Nullable Path map;

  @Option(
      names = "--resolution",
      paramLabel = "A",
      description = "The map's resolution, in angstroms.")
  private @Nullable Double resolution;

  @Option(
      names = "--model",
      paramLabel = "MODEL",
      description = "default, the paper's A or B, or a model file from 'egg study'.")
  private String model = "default";

  @Option(
      names = "--paper-thresholds",
      description = "The same as --interface-size 10 --chain-length 30.")
  private boolean paperThresholds;

  @Option(
      names = {"--interface-size", "--intf_size"},
      paramLabel = "N",
      description = "The least interface residues on each side (default: any contact).")
  private @Nullable Integer interfaceSize;

  @Option(
      names = {"--chain-length", "--prot_size"},
      paramLabel = "N",
      description = "The least residues on each side (default: any).")
  private @Nullable Integer chainLength;

  @Option(
      names = {"--distance-cutoff", "--distance_cutoff"},
      paramLabel = "A",
      description =
          "The CA distance of a contact (default: ${DEFAULT-VALUE}, which the bundled models were trained with).")
  private double distance = Thresholds.PAPER.contactDistance();

  @Mixin private EngineOption engineOption = new EngineOption();

  @Override
  public Integer call() throws IOException {
    boolean original = batch.output().hasFormat("original");
    Sides.Rule sides = chains.rule().orElse(null);
    Thresholds thresholds = UsageException.checking(this::thresholds);
    if (original && map != null) {
      throw new UsageException("the original's tables have no columns for --map");
    }
    PiScoreJob.Density density = density();
    PiScorer scorer =
        (PiModel.BUNDLED.contains(model.toLowerCase(Locale.ROOT))
                ? PiScorer.bundled(model)
                : PiScorer.load(Path.of(model)))
            .withThresholds(thresholds)
            .withAlignments(alignments);
    try (Engine engine = engineOption.open(batch.threadsPerInput())) {
      PiScoreJob job = new PiScoreJob(scorer.withEngine(engine), sides, density);
      if (original) {
        return writeOriginal(job);
      }
      List<@Nullable Path> read = new ArrayList<>(alignments);
      read.add(map);
      read.add(Path.of(model));
      return batch.tabulate(job.columns(), job.task(), read.toArray(new Path[0]));
    }
  }

  private Thresholds thresholds() {
    Thresholds base = paperThresholds ? Thresholds.PAPER : Thresholds.ANY_CONTACT;
    return new Thresholds(
        distance,
        Objects.requireNonNullElse(interfaceSize, base.minResidues()),
        Objects.requireNonNullElse(chainLength, base.minLength()));
  }

  private PiScoreJob.@Nullable Density density() throws IOException {
    if (map == null && resolution == null) {
      return null;
    }
    if (map == null || resolution == null) {
      throw new UsageException("--map and --resolution go together");
    }
    double angstroms = resolution;
    DensityMap values = DensityMap.read(map);
    return UsageException.checking(() -> new PiScoreJob.Density(values, angstroms));
  }

  private int writeOriginal(PiScoreJob job) throws IOException {
    Path folder = batch.output().file().orElse(Path.of("pi_output"));
    OutputOptions.checkFolder(folder);
    List<Input> inputs = batch.inputs();
    LocalDateTime now = LocalDateTime.now(ZoneId.systemDefault());
    return batch.run(batchOf -> OriginalTables.write(job, batchOf.apply(inputs), folder, now));
  }
}
