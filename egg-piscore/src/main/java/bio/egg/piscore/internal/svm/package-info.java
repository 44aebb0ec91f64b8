/** The support vector machine, and the calibrated classifiers built on it. Not part of the API. */
@NullMarked
package bio.egg.piscore.internal.svm;

import org.jspecify.annotations.NullMarked;
