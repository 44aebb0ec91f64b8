package bio.egg.structure;

import static bio.egg.structure.StructureWriter.loop;
import static bio.egg.structure.StructureWriter.quoted;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;

/** Writes mmCIF with the quality tables of the ModelCIF dictionary. */
public final class ModelCif {
  private static final String OURS = "estimated by EGG";

  /**
   * Finds our own estimates in the table of metrics, as we write it and as earlier releases did.
   */
  static final Pattern OWN_METRIC = Pattern.compile(OURS + "|(^|\\s)lddt\\s+pLDDT");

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
    StringBuilder text =
        new StringBuilder(
                loop("ma_model_list", "ordinal_id model_id model_group_id model_name model_type"))
            .append("1 1 1 model Other\n");
    // Mol* colours by confidence only if the metric's name is pLDDT.
    text.append(loop("ma_qa_metric", "id name type mode description"));
    text.append("1 pLDDT 'pLDDT all-atom' local 'lDDT as " + OURS + "'\n");
    StringBuilder global =
        new StringBuilder(
            scores.isEmpty()
                ? ""
                : loop("ma_qa_metric_global", "ordinal_id model_id metric_id metric_value"));
    int metric = 1;
    for (Map.Entry<String, Double> score : scores.entrySet()) {
      metric++;
      text.append(
          metric + " " + quoted(score.getKey()) + " 'normalized score' global '" + OURS + "'\n");
      global.append(
          String.format(Locale.ROOT, "%d 1 %d %.4f\n", metric - 1, metric, score.getValue()));
    }
    text.append(global)
        .append(
            loop(
                "ma_qa_metric_local",
                "ordinal_id model_id label_asym_id label_seq_id label_comp_id metric_id metric_value"));
    for (int residue = 0; residue < structure.residueCount(); residue++) {
      int chain = structure.chainOf(residue);
      text.append(residue + 1).append(" 1 ").append(quoted(structure.chainName(chain)));
      text.append(' ').append(residue - structure.residueStart(chain) + 1);
      text.append(' ').append(quoted(structure.residueName(residue))).append(" 1 ");
      text.append(Math.round(100 * lddt.applyAsDouble(residue)) / 100.0).append('\n');
    }
    out.write(text.append("#\n").toString().getBytes(StandardCharsets.UTF_8));
  }
}
