/**
 * PI-score (Malhotra, Joseph, Thiyagalingam and Topf 2021): is an interface like a natural one?
 * Start at {@link bio.egg.piscore.PiScorer}.
 */
@NullMarked
package bio.egg.piscore;

import org.jspecify.annotations.NullMarked;
