package bio.egg.cli;

import bio.egg.assess.batch.Batch;
import bio.egg.assess.internal.compare.Benchmark;
import bio.egg.assess.internal.compare.CompareRows;
import bio.egg.assess.internal.compare.Comparer;
import bio.egg.assess.internal.compare.Target;
import bio.egg.assess.internal.compare.Targets;
import bio.egg.assess.table.Format;
import bio.egg.assess.table.TableWriter;
import bio.egg.structure.Sides;
import bio.egg.structure.compare.Reference;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code egg compare}. */
@Command(
    name = "compare",
    description = "Computes true scores against references: TM-score, QS, DockQ and lDDT.",
    footer = {
      "%nExamples:",
      "  egg compare models/ --reference native.cif",
      "  egg compare model.pdb --reference native.cif --per interface",
      "  egg compare model.pdb --reference native.cif --mapping A:H,B:L,C:A",
      "  egg compare runs/ --references natives/ --summary"
    })
final class CompareCommand implements Callable<Integer> {
  /** What a row stands for. */
  enum Per {
    MODEL,
    INTERFACE,
    RESIDUE,
    LIGAND,
    TARGET
  }

  @Option(
      names = {"-r", "--reference"},
      paramLabel = "FILE",
      description = "The true structure. This or --references is required.")
  private @Nullable Path reference;

  @Option(
      names = "--references",
      paramLabel = "PATH",
      description =
          "For many targets: a folder, where 7adt.cif serves every model whose path has 7adt as a word, or a table of model and reference.")
  private @Nullable Path references;

  @Option(
      names = "--per",
      paramLabel = "WHAT",
      description =
          "One row for each model (default), interface (DockQ), residue (lDDT), ligand (RMSD) or target (its first-ranked and best model).")
  private @Nullable Per per;

  @Option(
      names = "--summary",
      description = "Give only the success rates over the targets, at top 1, 5 and 10.")
  private boolean summary;

  @Option(
      names = "--mapping",
      paramLabel = "M:R,...",
      description = "Model chains and the reference chains they stand for (default: the best).")
  private @Nullable String mapping;

  @Mixin private ChainsOption chains = new ChainsOption();

  @Option(
      names = "--whole-reference",
      description =
          "Count all of a reference that has several copies of the complex (default: the copy that fits best).")
  private boolean whole;

  @Option(
      names = "--capri-peptide",
      description = "Compute DockQ with CAPRI's cutoffs for peptides.")
  private boolean peptide;

  @Mixin private BatchOptions batch = new BatchOptions();

  @Override
  public Integer call() throws IOException {
    if (summary && per != null && per != Per.TARGET) {
      throw new UsageException("--summary is a table of its own; leave out --per");
    }
    Targets targets = targets();
    Map<String, String> given = givenMapping();
    Comparer comparer = new Comparer(targets, options(), given, batch.threads());
    if (reference != null) {
      checkChains(comparer.reference(targets.all().get(0)), given);
    }
    Path[] read =
        Stream.concat(Stream.ofNullable(references), targets.all().stream().map(Target::reference))
            .toArray(Path[]::new);
    if (summary || per == Per.TARGET) {
      return batch.write((models, out) -> benchmark(comparer, models, out), read);
    }
    CompareRows rows = per == null ? CompareRows.MODEL : CompareRows.valueOf(per.name());
    return batch.tabulate(rows.columns(), rows.task(comparer), read);
  }

  private Targets targets() throws IOException {
    if (reference != null && references == null) {
      return Targets.single(reference);
    } else if (references != null && reference == null) {
      return Targets.read(references);
    }
    throw new UsageException("give either --reference FILE, or --references PATH for many targets");
  }

  private UnaryOperator<Reference> options() {
    Optional<Sides.Rule> rule = chains.rule();
    return plain -> {
      Reference chosen = rule.map(plain::between).orElse(plain);
      chosen = whole ? chosen.whole() : chosen;
      return peptide ? chosen.withPeptideCriteria() : chosen;
    };
  }

  private Map<String, String> givenMapping() {
    Map<String, String> given = new LinkedHashMap<>();
    for (String pair : mapping == null ? new String[0] : mapping.split(",", -1)) {
      String[] names = pair.strip().split("\\s*:\\s*", -1);
      if (names.length != 2 || given.containsKey(names[0]) || given.containsValue(names[1])) {
        throw new UsageException("--mapping takes pairs such as A:H,B:L, each chain once");
      }
      given.put(names[0], names[1]);
    }
    return given;
  }

  private static void checkChains(Reference truth, Map<String, String> given) {
    for (String name : given.values()) {
      if (!truth.chainNames().contains(name)) {
        throw new UsageException(
            "the reference has no chain "
                + name
                + ", only "
                + String.join(", ", truth.chainNames()));
      }
    }
  }

  private int benchmark(Comparer comparer, Batch models, OutputStream out) throws IOException {
    Format format = batch.output().format();
    Benchmark benchmark = new Benchmark(comparer);
    int failures = benchmark.add(models);
    TableWriter.open(out, format, summary ? Benchmark.SUMMARY_COLUMNS : Benchmark.TARGET_COLUMNS)
        .finishWith(summary ? benchmark.summaryRows() : benchmark.targetRows());
    return failures;
  }
}
