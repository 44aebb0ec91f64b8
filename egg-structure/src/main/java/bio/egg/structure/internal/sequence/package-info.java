/** Sequence alignments and profiles, and their matching to the chains of a structure. */
@NullMarked
package bio.egg.structure.internal.sequence;

import org.jspecify.annotations.NullMarked;
