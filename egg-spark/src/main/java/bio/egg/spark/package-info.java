/** The scores of the egg command, on a Spark cluster. */
@NullMarked
package bio.egg.spark;

import org.jspecify.annotations.NullMarked;
