/** Combines the networks' estimates with a predictor's confidences. Not part of the API. */
@NullMarked
package bio.egg.assess.internal.evidence;

import org.jspecify.annotations.NullMarked;
