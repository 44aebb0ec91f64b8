/** An interface, and the features that PI-score reads. */
@NullMarked
package bio.egg.piscore.features;

import org.jspecify.annotations.NullMarked;
