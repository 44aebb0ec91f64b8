package bio.egg.structure;

import java.util.List;

/**
 * What a structure remembers of its file.
 *
 * @param notes the guesses that reading took
 */
record Source(LeftOut leftOut, boolean declaresPlddt, List<String> notes) {}
