/** Molecular surfaces: accessible area, and the shape complementarity of two molecules. */
@NullMarked
package bio.egg.structure.surface;

import org.jspecify.annotations.NullMarked;
