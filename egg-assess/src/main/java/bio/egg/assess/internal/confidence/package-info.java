/**
 * Reads predictors' confidences, and computes the scores that rest on them. Not part of the API.
 */
@NullMarked
package bio.egg.assess.internal.confidence;

import org.jspecify.annotations.NullMarked;
