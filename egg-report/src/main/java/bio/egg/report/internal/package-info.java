/** Pictures of results: an HTML page on a pool of models, and plots of training and evaluation. */
@NullMarked
package bio.egg.report.internal;

import org.jspecify.annotations.NullMarked;
