/** Angles, and chains that are joined through other molecules. Not part of the API. */
@NullMarked
package bio.egg.structure.internal.geometry;

import org.jspecify.annotations.NullMarked;
