/** Finds pools and copies, and weighs a pool's agreement. Not part of the API. */
@NullMarked
package bio.egg.assess.internal.pool;

import org.jspecify.annotations.NullMarked;
