/** The pure-Java engine: the Vector API where the JVM offers it, and plain loops where not. */
@NullMarked
package bio.egg.core.internal.cpu;

import org.jspecify.annotations.NullMarked;
