/**
 * Estimates of how accurate models of protein complexes are. Start at {@link bio.egg.assess.Egg}.
 */
@NullMarked
package bio.egg.assess;

import org.jspecify.annotations.NullMarked;
