/** The measures by which the EGG paper compares estimators of model accuracy. */
@NullMarked
package bio.egg.train.internal.metrics;

import org.jspecify.annotations.NullMarked;
