package bio.egg.assess.internal.confidence;

import bio.egg.structure.Confidence;
import bio.egg.structure.ListedResidue;
import bio.egg.structure.OtherResidue;
import bio.egg.structure.Structure;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.IEEE754rUtils;
import org.jspecify.annotations.Nullable;

/**
 * Takes what a model's files hold, under any predictor's keys, and checks that it fits the model.
 */
final class Gathering {
  private static final List<String> RANKING_KEYS =
      List.of(
          "ranking_score",
          "ranking_confidence",
          "confidence_score",
          "aggregate_score",
          "sample_ranking_score");
  private static final List<String> PAIR_KEYS =
      List.of("chain_pair_iptm", "pair_chains_iptm", "per_chain_pair_iptm", "pairwise_iptm");

  private final Structure structure;
  private final Confidence.Builder confidence = Confidence.builder();
  private final Tokens tokens;
  private boolean plddtAsBFactor;
  private float @Nullable [] listedPlddt;

  Gathering(Structure structure, String predictor, boolean plddtAsBFactor) {
    this.structure = structure;
    this.plddtAsBFactor = plddtAsBFactor || structure.declaresPlddt();
    tokens = new Tokens(structure);
    confidence.predictor(predictor);
  }

  void add(Content content) throws IOException {
    JsonNode fields = content.fields();
    // Boltz's own ipTM counts ligands and nucleic acids. That of proteins is 0 with a single chain.
    share(fields, fields.path("protein_iptm").asDouble() > 0 ? "protein_iptm" : "iptm")
        .ifPresent(confidence::iptm);
    share(fields, "ptm").ifPresent(confidence::ptm);
    RANKING_KEYS.stream()
        .map(fields::path)
        .filter(JsonNode::isNumber)
        .findFirst()
        .ifPresent(score -> confidence.rankingScore(score.asDouble()));
    addPlddt(fields.path("plddt"));
    for (String key : PAIR_KEYS) {
      if (!fields.path(key).isEmpty()) {
        addPairIptm(fields.path(key));
      }
    }
    PaeMatrix pae = content.pae();
    if (pae != null) {
      confidence.pae(pae.byResidue(paeTokens(pae.size(), fields.path("token_chain_ids"))));
    }
  }

  private static OptionalDouble share(JsonNode fields, String key) throws IOException {
    JsonNode value = fields.path(key);
    if (value.isMissingNode()
        || value.isNull()
        || (value.isNumber() && Double.isNaN(value.asDouble()))) {
      return OptionalDouble.empty();
    }
    double share = value.asDouble(Double.NaN);
    if (!(share >= 0 && share <= 1)) {
      throw new IOException("its " + key + " is not a number from 0 to 1");
    }
    return OptionalDouble.of(share);
  }

  private int[] paeTokens(int size, JsonNode chainIds) throws IOException {
    List<String> chains = chainIds.valueStream().map(JsonNode::asText).toList();
    int[] found = chains.size() == size ? tokens.byChain(chains) : tokens.inOrder(size);
    if (found == null) {
      throw new IOException(
          size == tokens.expected()
              ? "its PAE is for chains of other lengths than the model's"
              : "its PAE is for " + size + " tokens, but the model has " + tokens.expected());
    }
    return found;
  }

  /** A mean, or a value for each atom, tells that the B-factors hold the same. */
  private void addPlddt(JsonNode values) throws IOException {
    if (!values.isArray()) {
      plddtAsBFactor |= values.isNumber();
      return;
    }
    int[] found = tokens.inOrder(values.size());
    if (found == null) {
      if (values.size()
          != structure.listedResidues().stream().mapToInt(ListedResidue::atomCount).sum()) {
        throw new IOException(
            "its pLDDT is for "
                + values.size()
                + " tokens, but the model has "
                + tokens.expected());
      }
      plddtAsBFactor = true;
      return;
    }
    float[] plddt = new float[found.length];
    for (int residue = 0; residue < plddt.length; residue++) {
      plddt[residue] = (float) values.path(found[residue]).asDouble(Double.NaN);
    }
    listedPlddt = asPercent(plddt);
    if (listedPlddt == null) {
      throw new IOException("its pLDDT is not a list of numbers from 0 to 100");
    }
  }

  /** Returns pLDDT from 0 to 100, or null if these values cannot be pLDDT. */
  private float @Nullable [] asPercent(float[] values) {
    DoubleSummaryStatistics range =
        IntStream.range(0, structure.residueCount())
            .mapToDouble(i -> values[i])
            .summaryStatistics();
    if (!(range.getMin() >= 0 && range.getMax() > 0 && range.getMax() <= 100)) {
      return null;
    }
    float[] percent = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      percent[i] = values[i] * (range.getMax() <= 1 ? 100 : 1);
    }
    return percent;
  }

  /** It is a matrix in the order of the chains, or a map by pairs such as "A-B" and "(A, B)". */
  private void addPairIptm(JsonNode given) throws IOException {
    List<String> chains = tokens.chains();
    JsonNode table = given.path(0).path(0).isArray() ? given.path(0) : given;
    boolean byPlace = table.isArray() || table.has("0");
    if (byPlace && table.size() != chains.size()) {
      if (table.size() < structure.chainCount()) {
        throw new IOException(
            "it is for " + table.size() + " chains, but the model has " + chains.size());
      }
      // Ligands may share a chain id, or have been removed, and then the rows cannot be told apart.
      return;
    }
    float[][] pairs = new float[chains.size()][chains.size()];
    for (int a = 0; a < pairs.length; a++) {
      for (int b = 0; b < pairs.length; b++) {
        JsonNode value =
            table.isArray()
                ? table.path(a).path(b)
                : byPlace
                    ? table.path(String.valueOf(a)).path(String.valueOf(b))
                    : table.path(
                        table.has(chains.get(a) + "-" + chains.get(b))
                            ? chains.get(a) + "-" + chains.get(b)
                            : "(" + chains.get(a) + ", " + chains.get(b) + ")");
        pairs[a][b] =
            value.isNumber() && value.floatValue() >= 0 && value.floatValue() <= 1
                ? value.floatValue()
                : Float.NaN;
      }
    }
    int[] chainOf = tokens.chainOfResidue();
    confidence.pairIptm(
        (first, second) ->
            IEEE754rUtils.max(
                pairs[chainOf[first]][chainOf[second]], pairs[chainOf[second]][chainOf[first]]));
  }

  Confidence finish() {
    if (listedPlddt != null) {
      return confidence.plddt(listedPlddt).build();
    }
    float[] central =
        plddtAsBFactor
            ? asPercent(
                bFactors(
                    residue -> Math.max(structure.ca(residue), structure.atomStart(residue)),
                    "C1'"))
            : null;
    float[] atContact =
        central == null
            ? null
            : asPercent(bFactors(structure::representative, ChainPairs.NUCLEOTIDE_ATOM));
    return central == null || atContact == null
        ? confidence.build()
        : confidence.plddt(central).contactPlddt(atContact).build();
  }

  private float[] bFactors(IntUnaryOperator atomOfResidue, String nucleotideAtom) {
    float[] values = new float[tokens.residueCount()];
    int residue = 0;
    for (; residue < structure.residueCount(); residue++) {
      values[residue] = structure.bFactor(atomOfResidue.applyAsInt(residue));
    }
    for (OtherResidue other : structure.others()) {
      values[residue++] =
          Objects.requireNonNullElse(other.atom(nucleotideAtom), other.atoms().get(0)).bFactor();
    }
    return values;
  }
}
