/** What other modules need of this one. Not part of the API. */
@NullMarked
package bio.egg.graph.internal;

import org.jspecify.annotations.NullMarked;
