/** The engine on ND4J's native or CUDA backend. Not part of the API. */
@NullMarked
package bio.egg.nd4j.internal;

import org.jspecify.annotations.NullMarked;
