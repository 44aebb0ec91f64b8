/** PI-score for files: its tables of results, and the data sets that it is trained on. */
@NullMarked
package bio.egg.assess.internal.interfaces;

import org.jspecify.annotations.NullMarked;
