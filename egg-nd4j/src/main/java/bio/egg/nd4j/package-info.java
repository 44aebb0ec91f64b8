/** The engine on ND4J's native or CUDA backend, and bridges to ND4J's arrays and data sets. */
@NullMarked
package bio.egg.nd4j;

import org.jspecify.annotations.NullMarked;
