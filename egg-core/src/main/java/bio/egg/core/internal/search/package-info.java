/** A genetic search. Not part of the API. */
@NullMarked
package bio.egg.core.internal.search;

import org.jspecify.annotations.NullMarked;
