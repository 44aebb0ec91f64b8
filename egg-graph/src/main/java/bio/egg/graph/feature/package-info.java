/**
 * From a structure to a graph: which residues are joined, and the named blocks of their features.
 */
@NullMarked
package bio.egg.graph.feature;

import org.jspecify.annotations.NullMarked;
