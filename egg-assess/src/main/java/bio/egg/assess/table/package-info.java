/** Tables of labels, predictions and results: one reader and one writer. */
@NullMarked
package bio.egg.assess.table;

import org.jspecify.annotations.NullMarked;
