/** Cryo-EM maps, and how well a model's interfaces fit them. */
@NullMarked
package bio.egg.piscore.internal.density;

import org.jspecify.annotations.NullMarked;
