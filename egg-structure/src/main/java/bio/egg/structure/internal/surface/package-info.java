/** Molecular surfaces: accessible area, and the shape complementarity of two molecules. */
@NullMarked
package bio.egg.structure.internal.surface;

import org.jspecify.annotations.NullMarked;
