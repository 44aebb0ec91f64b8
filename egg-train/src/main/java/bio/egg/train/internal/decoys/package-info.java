/** Labelled sets of decoys, and the sequence families that keep validation apart from training. */
@NullMarked
package bio.egg.train.internal.decoys;

import org.jspecify.annotations.NullMarked;
