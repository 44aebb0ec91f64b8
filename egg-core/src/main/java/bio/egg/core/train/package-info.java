/** The training loop with its checkpoints, and the genetic search over hyper-parameters. */
@NullMarked
package bio.egg.core.train;

import org.jspecify.annotations.NullMarked;
