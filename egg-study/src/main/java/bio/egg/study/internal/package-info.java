/** The PI-score paper's study: its classifiers, validation, feature rankings and comparisons. */
@NullMarked
package bio.egg.study.internal;

import org.jspecify.annotations.NullMarked;
