/** Finding input files, and running one task on each of them in parallel. */
@NullMarked
package bio.egg.assess.batch;

import org.jspecify.annotations.NullMarked;
