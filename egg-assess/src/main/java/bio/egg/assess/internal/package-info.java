/** What other modules share with this one. It is no part of the API. */
@NullMarked
package bio.egg.assess.internal;

import org.jspecify.annotations.NullMarked;
