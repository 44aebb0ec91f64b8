/** The outside inputs of the paper's features: profiles, and PSIPRED's and Rosetta's files. */
@NullMarked
package bio.egg.graph.feature.paper;

import org.jspecify.annotations.NullMarked;
