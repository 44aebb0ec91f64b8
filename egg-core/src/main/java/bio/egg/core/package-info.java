/**
 * Tensors, the {@link bio.egg.core.Engine} that computes on them, and reverse-mode differentiation.
 */
@NullMarked
package bio.egg.core;

import org.jspecify.annotations.NullMarked;
