package bio.egg.structure.decoy;

import bio.egg.structure.RigidMotion;

/**
 * A place for a ligand on a receptor.
 *
 * @param motion takes the ligand there from where it was given
 * @param energy of the contact; lower is better
 */
public record Pose(RigidMotion motion, double energy) {}
