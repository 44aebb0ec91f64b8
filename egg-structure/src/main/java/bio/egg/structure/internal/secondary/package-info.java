/** Secondary structure and exposure: assigned from a model, read from predictions, and compared. */
@NullMarked
package bio.egg.structure.internal.secondary;

import org.jspecify.annotations.NullMarked;
