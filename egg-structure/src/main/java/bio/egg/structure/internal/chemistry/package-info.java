/** What each atom of an amino acid can do. */
@NullMarked
package bio.egg.structure.internal.chemistry;

import org.jspecify.annotations.NullMarked;
