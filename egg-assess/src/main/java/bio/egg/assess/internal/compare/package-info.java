/** The tables of true scores, for one target or many. Not part of the API. */
@NullMarked
package bio.egg.assess.internal.compare;

import org.jspecify.annotations.NullMarked;
