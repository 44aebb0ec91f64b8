/** The one reader of predictions, which every command uses. Not part of the API. */
@NullMarked
package bio.egg.assess.internal.read;

import org.jspecify.annotations.NullMarked;
