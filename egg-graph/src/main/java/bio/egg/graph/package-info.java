/** Graphs, their batches, and the networks that read them. Nothing here knows of proteins. */
@NullMarked
package bio.egg.graph;

import org.jspecify.annotations.NullMarked;
