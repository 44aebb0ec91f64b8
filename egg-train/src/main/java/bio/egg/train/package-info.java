/** Data sets, recipes and training. Start at {@link bio.egg.train.Training}. */
@NullMarked
package bio.egg.train;

import org.jspecify.annotations.NullMarked;
