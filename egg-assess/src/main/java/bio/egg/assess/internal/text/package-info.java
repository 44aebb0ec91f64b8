/** How values are spelled in tables. Not part of the API. */
@NullMarked
package bio.egg.assess.internal.text;

import org.jspecify.annotations.NullMarked;
