/** Files: safetensors, the model file and atomic writes. */
@NullMarked
package bio.egg.core.io;

import org.jspecify.annotations.NullMarked;
