package bio.egg.structure.decoy;

import bio.egg.structure.Structure;

/**
 * A model made from a native complex, with the same chains, residues and atoms.
 *
 * @param method how it was posed (repacked, near, perturbed, docked or symmetric), followed by any
 *     error in a fold (+hinge, +shift or +terminus)
 */
public record Decoy(String method, Structure structure) {}
