/** Benchmarks, and our side of the comparisons with other programs. */
@NullMarked
package bio.egg.bench;

import org.jspecify.annotations.NullMarked;
