/** Arithmetic and sets, which know nothing of structures. */
@NullMarked
package bio.egg.structure.internal.math;

import org.jspecify.annotations.NullMarked;
