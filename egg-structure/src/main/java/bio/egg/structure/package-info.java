/** Protein structures, their files, and the search for neighbouring points. */
@NullMarked
package bio.egg.structure;

import org.jspecify.annotations.NullMarked;
