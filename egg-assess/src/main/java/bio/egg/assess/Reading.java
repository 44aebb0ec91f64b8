package bio.egg.assess;

import bio.egg.ebm.Density;
import org.jspecify.annotations.Nullable;

/** What a network says of one score, before calibration. */
record Reading(double value, @Nullable Density density) {}
