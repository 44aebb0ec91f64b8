/** The EGG paper's energy networks. Not part of the API. */
@NullMarked
package bio.egg.ebm.internal;

import org.jspecify.annotations.NullMarked;
