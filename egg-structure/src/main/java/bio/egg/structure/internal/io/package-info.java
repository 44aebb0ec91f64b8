/** Opens packed files. */
@NullMarked
package bio.egg.structure.internal.io;

import org.jspecify.annotations.NullMarked;
