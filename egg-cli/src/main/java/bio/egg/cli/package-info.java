/** The {@code egg} command: argument parsing and printing, with one class for each subcommand. */
@NullMarked
package bio.egg.cli;

import org.jspecify.annotations.NullMarked;
