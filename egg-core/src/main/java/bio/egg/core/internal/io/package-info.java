/** Files: safetensors, the model file and atomic writes. */
@NullMarked
package bio.egg.core.internal.io;

import org.jspecify.annotations.NullMarked;
