package bio.egg.structure.compare;

import java.util.Locale;

/** The two global measures of a model's accuracy, each from 0 to 1. */
public enum Score {
  /** The TM-score of the whole complex: is the overall shape right? */
  TM_SCORE,
  /** QS-best: are the contacts between chains right? */
  QS_BEST;

  /** Returns its column in tables: {@code tm_score} or {@code qs_best}. */
  public String column() {
    return name().toLowerCase(Locale.ROOT);
  }
}
