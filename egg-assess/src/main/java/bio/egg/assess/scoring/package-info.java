/** Turns structure files into scores as tables, CASP's QA format and annotated models. */
@NullMarked
package bio.egg.assess.scoring;

import org.jspecify.annotations.NullMarked;
