/** The protein language model ESM-2, on any engine. */
@NullMarked
package bio.egg.graph.esm;

import org.jspecify.annotations.NullMarked;
