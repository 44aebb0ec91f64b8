/** The interfaces of a complex and their features, among them those of CCP4's PISA. */
@NullMarked
package bio.egg.piscore.features;

import org.jspecify.annotations.NullMarked;
