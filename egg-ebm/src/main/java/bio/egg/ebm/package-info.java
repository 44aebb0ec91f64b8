/** Energy-based regression of a score between 0 and 1: the network, its losses and its density. */
@NullMarked
package bio.egg.ebm;

import org.jspecify.annotations.NullMarked;
