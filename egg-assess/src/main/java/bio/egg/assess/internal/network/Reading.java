package bio.egg.assess.internal.network;

import bio.egg.ebm.Density;
import org.jspecify.annotations.Nullable;

/** What a network says of one score, before calibration. */
public record Reading(double value, @Nullable Density density) {}
