/** Finds interfaces and measures their features. Not part of the API. */
@NullMarked
package bio.egg.piscore.internal.measure;

import org.jspecify.annotations.NullMarked;
