/** A kernel support vector machine whose arithmetic runs on an engine. */
@NullMarked
package bio.egg.piscore.internal.svm;

import org.jspecify.annotations.NullMarked;
