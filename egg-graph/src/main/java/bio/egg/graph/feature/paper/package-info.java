/** The paper's features that go beyond geometry: profiles, energies, agreement and ESM-2. */
@NullMarked
package bio.egg.graph.feature.paper;

import org.jspecify.annotations.NullMarked;
