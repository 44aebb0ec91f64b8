/** Dense layers and norms. A layer holds no numbers and no state, so threads can share it. */
@NullMarked
package bio.egg.core.nn;

import org.jspecify.annotations.NullMarked;
