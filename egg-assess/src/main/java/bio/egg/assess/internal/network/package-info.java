/** One trained network: how it is stored, built and run. Not part of the API. */
@NullMarked
package bio.egg.assess.internal.network;

import org.jspecify.annotations.NullMarked;
