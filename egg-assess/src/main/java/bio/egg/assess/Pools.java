package bio.egg.assess;

import bio.egg.assess.batch.Batch;
import bio.egg.assess.batch.Input;
import bio.egg.assess.batch.Inputs;
import bio.egg.assess.internal.pool.Candidate;
import bio.egg.assess.internal.pool.Outline;
import bio.egg.assess.internal.pool.Targets;
import bio.egg.assess.internal.read.PredictionReader;
import bio.egg.structure.InputException;
import bio.egg.structure.Prediction;
import bio.egg.structure.Status;
import bio.egg.structure.UnscorableException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The pools that a folder's or an archive's models form, by their sequences. A pool reads its files
 * again when it is ranked, so close this only afterwards; only archives need it. To rank all the
 * pools with one reading, use {@link Screen}.
 */
public final class Pools implements Iterable<Pool>, Closeable {
  private final Inputs inputs;
  private final List<Pool> pools = new ArrayList<>();

  private record Found(Input input, int number, Outline outline) {}

  private Pools(Inputs inputs) {
    this.inputs = inputs;
  }

  /**
   * Finds the pools of complexes. A file that cannot be read, or has one chain, is logged and left
   * out.
   */
  public static Pools read(Path folder) throws IOException {
    Pools found = new Pools(Inputs.open(List.of(folder.toString())));
    try {
      List<Found> models = new ArrayList<>();
      new Batch(found.inputs.list(), Runtime.getRuntime().availableProcessors())
          .run(
              PredictionReader.structuresOnly().results(Pools::outline),
              (input, results) ->
                  results.forEach(
                      result -> {
                        if (result.value() != null) {
                          models.add(new Found(input, result.number(), result.value()));
                        }
                      }));
      Targets.of(models, model -> model.input.name(), Found::outline, name -> null)
          .forEach((target, members) -> found.pools.add(pool(target, members)));
      return found;
    } catch (IOException | RuntimeException e) {
      found.close();
      throw e;
    }
  }

  private static Outline outline(Prediction prediction) {
    if (prediction.structure().chainCount() < 2) {
      throw new UnscorableException(Status.SINGLE_CHAIN, "it has only one protein chain");
    }
    return Outline.of(prediction.structure());
  }

  private static Pool pool(String target, List<Found> members) {
    List<Input> files = members.stream().map(Found::input).distinct().toList();
    Map<String, Set<Integer>> numbers =
        members.stream()
            .collect(
                Collectors.groupingBy(
                    model -> model.input.name(),
                    Collectors.mapping(Found::number, Collectors.toSet())));
    return new Pool(
        target,
        members.size(),
        egg -> {
          List<Candidate> candidates = new ArrayList<>();
          new Batch(files, 1)
              .run(
                  egg.reader()
                      .<List<Candidate>>results(
                          model ->
                              numbers.getOrDefault(model.name(), Set.of()).contains(model.number())
                                  ? List.of(Candidate.of(egg.findings(model)))
                                  : List.of()),
                  (input, results) ->
                      results.stream()
                          .flatMap(result -> Stream.ofNullable(result.value()))
                          .forEach(candidates::addAll));
          if (candidates.isEmpty()) {
            throw new InputException(
                Status.INVALID, "no model of " + target + " could be assessed; the log says why");
          }
          return candidates;
        });
  }

  /** Returns the pools, by their targets' names. */
  @Override
  public Iterator<Pool> iterator() {
    return Collections.unmodifiableList(pools).iterator();
  }

  @Override
  public void close() throws IOException {
    inputs.close();
  }
}
