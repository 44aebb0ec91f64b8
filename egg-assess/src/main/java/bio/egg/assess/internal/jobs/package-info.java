/** Turns predictions into the commands' tables and files. Not part of the API. */
@NullMarked
package bio.egg.assess.internal.jobs;

import org.jspecify.annotations.NullMarked;
