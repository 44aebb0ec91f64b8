/**
 * An engine for current NVIDIA cards: cuBLAS, and a few kernels compiled at run time. Open it with
 * {@code Engine.open("cuda", threads)}.
 */
@NullMarked
package bio.egg.cuda.internal;

import org.jspecify.annotations.NullMarked;
