package bio.egg.structure;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** What an estimate can rest on. */
public enum Evidence {
  /** The model's coordinates. */
  STRUCTURE,
  /** The predictor's confidence in each residue. */
  PLDDT,
  /** The predictor's ipTM, or a ranking confidence that is mostly made of it. */
  IPTM,
  /** The predictor's expected error for each pair of residues. */
  PAE,
  /** The other models of the same target. */
  POOL;

  /** Returns the text of the column {@code evidence}, such as {@code structure+plddt+iptm}. */
  public static String join(Set<Evidence> kinds) {
    return kinds.stream()
        .sorted()
        .map(kind -> kind.name().toLowerCase(Locale.ROOT))
        .collect(Collectors.joining("+"));
  }
}
