/** The optimiser behind the trainer. Not part of the API. */
@NullMarked
package bio.egg.core.internal.optimiser;

import org.jspecify.annotations.NullMarked;
