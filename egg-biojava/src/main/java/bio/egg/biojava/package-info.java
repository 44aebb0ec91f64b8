/** The bridge from BioJava's structures to this library's. */
@NullMarked
package bio.egg.biojava;

import org.jspecify.annotations.NullMarked;
