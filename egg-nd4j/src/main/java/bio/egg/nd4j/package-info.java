/**
 * Bridges to ND4J's arrays and data sets. The engine is opened with {@code Engine.open("nd4j",
 * threads)}.
 */
@NullMarked
package bio.egg.nd4j;

import org.jspecify.annotations.NullMarked;
