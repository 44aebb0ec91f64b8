/** Dense layers, norms and losses. Not part of the API. */
@NullMarked
package bio.egg.core.internal.nn;

import org.jspecify.annotations.NullMarked;
