/**
 * Fits how a model weighs a predictor's confidences and a pool's agreement. Not part of the API.
 */
@NullMarked
package bio.egg.train.internal.fit;

import org.jspecify.annotations.NullMarked;
