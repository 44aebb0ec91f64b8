package bio.egg.study;

import bio.egg.assess.internal.interfaces.LabelledInterface;
import bio.egg.assess.internal.interfaces.Study;
import bio.egg.assess.table.Row;
import bio.egg.assess.table.TableWriter;
import bio.egg.piscore.PiModel;
import bio.egg.piscore.features.Feature;
import bio.egg.piscore.features.Interface;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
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
  public void run(List<LabelledInterface> interfaces, Settings settings, Path folder)
      throws IOException {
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
      DataSet modelB = DataSet.modelB(interfaces);
      Map<DataSet, List<Learner>> plan = new LinkedHashMap<>();
      plan.put(DataSet.ours(interfaces), List.of(Learner.SVM, Learner.POTENTIAL, Learner.CONSTANT));
      plan.put(DataSet.modelA(interfaces), List.of(Learner.values()));
      plan.put(modelB, List.of(Learner.values()));
      steps =
          plan.values().stream()
              .mapToInt(learners -> Split.Protocol.values().length * learners.size())
              .sum();
      describeSets();
      for (Map.Entry<DataSet, List<Learner>> entry : plan.entrySet()) {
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
    private Map<String, String> validate(DataSet data, List<Learner> learners) {
      Map<String, String> notes = new HashMap<>(Map.of("seed", String.valueOf(settings.seed())));
      for (Split.Protocol protocol : Split.Protocol.values()) {
        Validation validation = new Validation(data, protocol, settings);
        for (Learner learner : learners) {
          validation.run(learner, settings, workers);
          settings.listener().progressed(++done, steps);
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

    private void train(DataSet data, Map<String, String> notes) throws IOException {
      PiModel model = PiModel.train(settings.engine(), data.recipe(), data.examples(), notes);
      model.write(folder.resolve(data.name() + ".safetensors"));
      pools.addAll(
          PoolAgreement.of(
              data.name(),
              interfaces,
              each ->
                  model
                      .score(
                          settings.engine(),
                          new Interface(each.sides(), List.of(), List.of(), each.features()))
                      .value()));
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
