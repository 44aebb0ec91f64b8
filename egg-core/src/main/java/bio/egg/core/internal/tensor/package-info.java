/** What engines compute on, and the options of their operations. Not part of the API. */
@NullMarked
package bio.egg.core.internal.tensor;

import org.jspecify.annotations.NullMarked;
