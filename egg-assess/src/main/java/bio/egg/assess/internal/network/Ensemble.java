package bio.egg.assess.internal.network;

import bio.egg.core.Engine;
import bio.egg.graph.Graph;
import bio.egg.graph.feature.Features;
import bio.egg.graph.feature.Resources;
import bio.egg.structure.Prediction;
import bio.egg.structure.Status;
import bio.egg.structure.UnscorableException;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** A model's members on an engine. Each distinct graph is made once. Immutable. */
public final class Ensemble {
  /** From so many edges on, one network keeps all threads busy, and two would double the memory. */
  private static final int LARGE = 30_000;

  private final Engine engine;
  private final List<Features> distinct;
  private final int[] featuresOf;
  private final List<LoadedMember> members;

  /** Puts the weights on the engine, where they stay until it is closed. */
  public Ensemble(List<Member> members, Engine engine, Resources resources) {
    this.engine = engine;
    List<Features> stored = members.stream().map(Member::features).distinct().toList();
    distinct = stored.stream().map(features -> features.using(resources)).toList();
    featuresOf = members.stream().map(Member::features).mapToInt(stored::indexOf).toArray();
    this.members =
        IntStream.range(0, members.size())
            .mapToObj(i -> new LoadedMember(members.get(i), distinct.get(featuresOf[i]), engine))
            .toList();
  }

  /** Returns the graph of a complex, or throws an {@link UnscorableException}. */
  public static Graph graph(Features features, Prediction prediction, Engine engine) {
    if (prediction.structure().chainCount() < 2) {
      throw new UnscorableException(
          Status.SINGLE_CHAIN, "it has only one protein chain, and a complex needs two or more");
    }
    return features.graph(prediction, engine);
  }

  /** Returns each member's output. */
  public List<NetworkOutput> runEach(Prediction prediction) {
    return MirrorImage.is(prediction.structure())
        ? MirrorImage.judge(prediction, this::outputs)
        : outputs(prediction);
  }

  private List<NetworkOutput> outputs(Prediction prediction) {
    List<Graph> graphs =
        distinct.stream().map(features -> graph(features, prediction, engine)).toList();
    NetworkOutput[] each = new NetworkOutput[members.size()];
    IntConsumer member = i -> each[i] = members.get(i).run(graphs.get(featuresOf[i]));
    if (graphs.stream().allMatch(graph -> graph.edgeCount() < LARGE)) {
      engine.runAll(each.length, member);
    } else {
      IntStream.range(0, each.length).forEach(member);
    }
    return List.of(each);
  }

  /** Returns the mean of the members' outputs. */
  public NetworkOutput run(Prediction prediction) {
    return NetworkOutput.mean(runEach(prediction));
  }
}
