/** The tables of {@code egg piscore}. Not part of the API. */
@NullMarked
package bio.egg.assess.internal.interfaces;

import org.jspecify.annotations.NullMarked;
