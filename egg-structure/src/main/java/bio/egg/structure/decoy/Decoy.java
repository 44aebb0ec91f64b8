package bio.egg.structure.decoy;

import bio.egg.structure.Structure;

/**
 * A model of a complex, made in order to be labelled.
 *
 * @param method how it was made, such as {@code docked}, then any errors and finishes, each after a
 *     plus sign
 */
public record Decoy(String method, Structure structure) {}
