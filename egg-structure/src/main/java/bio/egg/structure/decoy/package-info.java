/** Decoys: docking, side-chain packing, and other ways to make models of known accuracy. */
@NullMarked
package bio.egg.structure.decoy;

import org.jspecify.annotations.NullMarked;
