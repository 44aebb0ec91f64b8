package bio.egg.structure;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;

/** Writes mmCIF with the quality tables of the ModelCIF dictionary. */
public final class ModelCif {
  /** The name of the metric that holds our own estimates, now or in earlier releases. */
  static final Pattern OWN_METRIC = Pattern.compile("egg_pLDDT|(^|\\s)lddt\\s+pLDDT");

  private static final String METRICS =
      """
      loop_
      _ma_qa_metric.id
      _ma_qa_metric.name
      _ma_qa_metric.type
      _ma_qa_metric.mode
      1 lddt pLDDT local
      """;
  private static final String GLOBAL =
      """
      loop_
      _ma_qa_metric_global.ordinal_id
      _ma_qa_metric_global.model_id
      _ma_qa_metric_global.metric_id
      _ma_qa_metric_global.metric_value
      """;
  private static final String LOCAL =
      """
      loop_
      _ma_qa_metric_local.ordinal_id
      _ma_qa_metric_local.model_id
      _ma_qa_metric_local.label_asym_id
      _ma_qa_metric_local.label_seq_id
      _ma_qa_metric_local.label_comp_id
      _ma_qa_metric_local.metric_id
      _ma_qa_metric_local.metric_value
      """;

  private ModelCif() {}

  /**
   * Writes a model with its scores, and leaves the stream open.
   *
   * @param scores those of the whole model by name, from 0 to 1
   * @param lddt each residue's expected lDDT from 0 to 100, which is also its B-factor
   */
  public static void write(
      Structure structure, Map<String, Double> scores, IntToDoubleFunction lddt, OutputStream out)
      throws IOException {
    StructureFormat.MMCIF.write(structure, lddt, out);
    StringBuilder text = new StringBuilder(METRICS);
    StringBuilder global = new StringBuilder(scores.isEmpty() ? "" : GLOBAL);
    int metric = 1;
    for (Map.Entry<String, Double> score : scores.entrySet()) {
      metric++;
      text.append(
          metric + " " + StructureWriter.quoted(score.getKey()) + " 'normalized score' global\n");
      global.append(
          String.format(Locale.ROOT, "%d 1 %d %.4f\n", metric - 1, metric, score.getValue()));
    }
    text.append(global).append(LOCAL);
    for (int residue = 0; residue < structure.residueCount(); residue++) {
      int chain = structure.chainOf(residue);
      text.append(residue + 1)
          .append(" 1 ")
          .append(StructureWriter.quoted(structure.chainName(chain)));
      text.append(' ').append(residue - structure.residueStart(chain) + 1);
      text.append(' ').append(structure.aminoAcid(residue).code()).append(" 1 ");
      text.append(Math.round(100 * lddt.applyAsDouble(residue)) / 100.0).append('\n');
    }
    out.write(text.append("#\n").toString().getBytes(StandardCharsets.UTF_8));
  }
}
