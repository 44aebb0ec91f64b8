/** Energies of residues: physical terms, statistical potentials and Rosetta's own tables. */
@NullMarked
package bio.egg.structure.internal.energy;

import org.jspecify.annotations.NullMarked;
