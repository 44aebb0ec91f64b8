/** The service through which the command reaches egg-study. Not part of the API. */
@NullMarked
package bio.egg.piscore.internal.study;

import org.jspecify.annotations.NullMarked;
