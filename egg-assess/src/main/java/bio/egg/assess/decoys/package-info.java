/** Labelled sets of decoys, and the sequence families that keep validation apart from training. */
@NullMarked
package bio.egg.assess.decoys;

import org.jspecify.annotations.NullMarked;
