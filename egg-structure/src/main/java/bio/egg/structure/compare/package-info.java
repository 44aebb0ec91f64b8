/** True scores: how close a model is to a reference structure. */
@NullMarked
package bio.egg.structure.compare;

import org.jspecify.annotations.NullMarked;
