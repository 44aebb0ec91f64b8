package bio.egg.study.internal;

import bio.egg.assess.table.Row;
import bio.egg.assess.table.TableWriter;
import bio.egg.piscore.features.Feature;
import bio.egg.piscore.internal.measure.Conservation;
import bio.egg.piscore.internal.study.Study;
import bio.egg.piscore.internal.svm.PiModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/**
 * The study of Malhotra et al. (2021), for its models A and B and for our default, with the paper's
 * splits and with splits by family.
 */
public final class PiScoreStudy implements Study {
  private static final List<Feature> DESCRIBED = List.of(Feature.AREA, Feature.SC, Feature.CLASHES);

  /** For the service loader. */
  public PiScoreStudy() {}

  @Override
  public int measure(
      Map<Source, Path> tables,
      List<Path> alignments,
      int perTarget,
      Settings settings,
      Path folder)
      throws IOException {
    // Every table is read first, so that a fault in the last does not wait for the long work.
    Map<Source, InterfaceSets> sources = new EnumMap<>(Source.class);
    for (Map.Entry<Source, Path> table : tables.entrySet()) {
      Path file = table.getValue();
      sources.put(
          table.getKey(),
          switch (table.getKey()) {
            case NATIVES -> InterfaceSets.natives(file);
            case DECOYS ->
                InterfaceSets.decoys(
                    Files.isDirectory(file) ? file.resolve("models.tsv") : file,
                    perTarget,
                    settings.seed());
            case MODELS -> InterfaceSets.models(file);
            case POOLS -> InterfaceSets.pools(file);
          });
    }
    Conservation conservation = Conservation.read(alignments);
    int failures = 0;
    for (Map.Entry<Source, InterfaceSets> source : sources.entrySet()) {
      InterfaceSets files = source.getValue();
      AtomicInteger done = new AtomicInteger();
      Runnable report =
          () ->
              settings
                  .listener()
                  .progressed(
                      "Measuring " + source.getKey().label(), done.getAndIncrement(), files.size());
      report.run();
      InterfaceSets.Measured measured = files.measure(conservation, settings.threads(), report);
      InterfaceTable.write(source.getKey().measuredIn(folder), measured.interfaces());
      failures += measured.failures();
    }
    return failures;
  }

  @Override
  public void run(Settings settings, Path folder) throws IOException {
    List<LabelledInterface> interfaces = new ArrayList<>();
    for (Source source : Source.values()) {
      if (Files.exists(source.measuredIn(folder))) {
        interfaces.addAll(InterfaceTable.read(source.measuredIn(folder)));
      }
    }
    ExecutorService workers = Executors.newFixedThreadPool(settings.threads());
    try {
      new Run(interfaces, settings, folder, workers).all();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      workers.shutdownNow();
    }
  }

  private static final class Run {
    private final List<LabelledInterface> interfaces;
    private final Settings settings;
    private final Path folder;
    private final ExecutorService workers;
    private final List<Row> classifiers = new ArrayList<>();
    private final List<Row> bins = new ArrayList<>();
    private final List<Row> blends = new ArrayList<>();
    private final List<Row> pools = new ArrayList<>();
    private int steps;
    private int done;

    Run(
        List<LabelledInterface> interfaces,
        Settings settings,
        Path folder,
        ExecutorService workers) {
      this.interfaces = interfaces;
      this.settings = settings;
      this.folder = folder;
      this.workers = workers;
    }

    void all() throws IOException {
      TrainingSet modelB = TrainingSet.modelB(interfaces);
      Map<TrainingSet, List<Learner>> plan = new LinkedHashMap<>();
      plan.put(
          TrainingSet.ours(interfaces), List.of(Learner.SVM, Learner.POTENTIAL, Learner.CONSTANT));
      plan.put(TrainingSet.modelA(interfaces), List.of(Learner.values()));
      plan.put(modelB, List.of(Learner.values()));
      steps =
          plan.values().stream()
              .mapToInt(learners -> Split.Protocol.values().length * learners.size())
              .sum();
      settings.listener().progressed("Study", 0, steps);
      describeSets();
      for (Map.Entry<TrainingSet, List<Learner>> entry : plan.entrySet()) {
        train(entry.getKey(), validate(entry.getKey(), entry.getValue()));
      }
      pools.addAll(PoolAgreement.of("constant", interfaces, each -> 1));
      write("classifiers", Validation.CLASSIFIER_COLUMNS, classifiers);
      write("bins", Validation.BIN_COLUMNS, bins);
      write("blends", Validation.BLEND_COLUMNS, blends);
      write("pools", PoolAgreement.COLUMNS, pools);
      write(
          "ranking",
          FeatureRanking.COLUMNS,
          FeatureRanking.of(
              Split.of(modelB, Split.Protocol.FAMILY, settings.seed()), settings.seed()));
    }

    /** Fills the tables for one data set, and returns what its model should record. */
    private Map<String, String> validate(TrainingSet data, List<Learner> learners) {
      Map<String, String> notes = new HashMap<>(Map.of("seed", String.valueOf(settings.seed())));
      for (Split.Protocol protocol : Split.Protocol.values()) {
        Validation validation = new Validation(data, protocol, settings);
        for (Learner learner : learners) {
          validation.run(learner, settings, workers);
          settings.listener().progressed("Study", ++done, steps);
        }
        classifiers.addAll(validation.classifiers());
        bins.addAll(validation.bins());
        blends.addAll(validation.blends());
        notes.put(
            "accuracy_" + protocol.label(),
            String.format(Locale.ROOT, "%.3f", validation.accuracy()));
      }
      notes.put(
          "data",
          data.members().stream()
              .collect(
                  Collectors.groupingBy(
                      LabelledInterface::kind, TreeMap::new, Collectors.counting()))
              .toString());
      return notes;
    }

    private void train(TrainingSet data, Map<String, String> notes) throws IOException {
      PiModel model = PiModel.train(settings.engine(), data.recipe(), data.examples(), notes);
      model.write(folder.resolve(data.name() + ".safetensors"));
      pools.addAll(
          PoolAgreement.of(
              data.name(),
              interfaces,
              each -> model.score(settings.engine(), each.features()).value()));
    }

    /** The size of each data set, and the medians that show how hard its negatives are. */
    private void describeSets() throws IOException {
      List<Row> rows = new ArrayList<>();
      interfaces.stream()
          .collect(
              Collectors.groupingBy(LabelledInterface::kind, TreeMap::new, Collectors.toList()))
          .forEach(
              (kind, members) -> {
                Row row =
                    new Row()
                        .put("set", kind.name().toLowerCase(Locale.ROOT))
                        .put("interfaces", members.size())
                        .put("large", members.stream().filter(LabelledInterface::large).count())
                        .put(
                            "aligned",
                            members.stream()
                                .filter(each -> each.features().has(Feature.CONSERVED))
                                .count())
                        .put(
                            "families",
                            members.stream()
                                .map(each -> each.origin().family())
                                .distinct()
                                .count());
                DESCRIBED.forEach(
                    feature ->
                        row.put(
                            feature.column(),
                            new Median()
                                .evaluate(
                                    members.stream()
                                        .mapToDouble(each -> each.features().get(feature))
                                        .toArray())));
                rows.add(row);
              });
      write(
          "sets",
          Stream.concat(
                  Stream.of("set", "interfaces", "large", "aligned", "families"),
                  DESCRIBED.stream().map(Feature::column))
              .toList(),
          rows);
    }

    private void write(String name, List<String> columns, List<Row> rows) throws IOException {
      TableWriter.writeFile(folder.resolve(name + ".tsv"), columns, rows);
    }
  }
}
