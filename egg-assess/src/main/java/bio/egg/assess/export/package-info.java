/** Residue graphs as files for other programs. */
@NullMarked
package bio.egg.assess.export;

import org.jspecify.annotations.NullMarked;
