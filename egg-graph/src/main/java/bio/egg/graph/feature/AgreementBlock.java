package bio.egg.graph.feature;

import bio.egg.core.internal.tensor.Array;
import bio.egg.graph.feature.paper.PsipredFiles;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.secondary.Psipred;
import bio.egg.structure.internal.secondary.Sov;
import bio.egg.structure.internal.sequence.SequenceException;
import bio.egg.structure.internal.sequence.SequenceLibrary;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Q, SOV'99 and SOV_refine between the states that a model has and those predicted from its
 * sequence: for secondary structure and for exposure, over the chain and near each residue.
 *
 * @param fromFiles whether secondary structure is PSIPRED's instead of the network's
 */
record AgreementBlock(
    boolean fromFiles, Fitted<SequenceNetwork> network, @Nullable PsipredFiles files)
    implements FeatureBlock {
  private static final int REACH = 10;

  private static final List<String> COLUMNS =
      Stream.of("secondary_chain", "secondary_near", "exposure_chain", "exposure_near")
          .flatMap(what -> Stream.of(what + "_q", what + "_sov99", what + "_sov_refine"))
          .toList();

  @Override
  public String name() {
    return fromFiles ? "psipred" : "agreement";
  }

  @Override
  public List<String> nodeColumns() {
    return COLUMNS;
  }

  @Override
  public Map<String, Array> tables() {
    return network.get().toArrays();
  }

  @Override
  public FeatureBlock withTables(Map<String, Array> tables) {
    return new AgreementBlock(fromFiles, network.saved(new SequenceNetwork(tables)), files);
  }

  @Override
  public FeatureBlock using(Resources resources) {
    return new AgreementBlock(
        fromFiles, network.using(resources), resources.get(PsipredFiles.class).orElse(files));
  }

  @Override
  public String fingerprint() {
    return fromFiles && files != null ? Integer.toString(files.library().entries().hashCode()) : "";
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    Structure structure = graph.structure();
    for (int chain = 0; chain < structure.chainCount(); chain++) {
      SequenceNetwork.States found = SequenceNetwork.States.of(PaperBlocks.local(graph), chain);
      SequenceNetwork.States predicted = network.get().predict(found.sequence());
      String secondary = fromFiles ? psipred(structure, chain) : predicted.secondary();
      compare(found.secondary(), secondary, nodes, structure.residueStart(chain), 0);
      compare(found.exposure(), predicted.exposure(), nodes, structure.residueStart(chain), 6);
    }
  }

  private String psipred(Structure structure, int chain) {
    SequenceLibrary.Match<Psipred> match;
    try {
      match =
          PaperBlocks.require(files, this, "a PSIPRED file for each chain")
              .library()
              .match(structure, chain);
    } catch (SequenceException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
    StringBuilder states = new StringBuilder();
    for (int i = 0; i < structure.chainLength(chain); i++) {
      states.append(match.entry().states().charAt(match.position(i)));
    }
    return states.toString();
  }

  private static void compare(
      String found, String predicted, Columns nodes, int firstRow, int firstColumn) {
    double[] whole = scores(found, predicted);
    for (int i = 0; i < found.length(); i++) {
      int from = Math.max(0, i - REACH);
      int to = Math.min(found.length(), i + REACH + 1);
      double[] near = scores(found.substring(from, to), predicted.substring(from, to));
      for (int score = 0; score < whole.length; score++) {
        nodes.set(firstRow + i, firstColumn + score, whole[score]);
        nodes.set(firstRow + i, firstColumn + whole.length + score, near[score]);
      }
    }
  }

  private static double[] scores(String found, String predicted) {
    return new double[] {
      Sov.q(found, predicted), Sov.sov99(found, predicted), Sov.refine(found, predicted, 1)
    };
  }
}
