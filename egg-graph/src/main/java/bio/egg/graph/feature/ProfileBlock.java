package bio.egg.graph.feature;

import bio.egg.graph.feature.paper.Profiles;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.sequence.Profile;
import bio.egg.structure.internal.sequence.SequenceException;
import bio.egg.structure.internal.sequence.SequenceLibrary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each residue's row of its chain's profile. */
record ProfileBlock(@Nullable Profiles profiles) implements FeatureBlock {
  @Override
  public String name() {
    return "profile";
  }

  @Override
  public List<String> nodeColumns() {
    return PaperBlocks.AMINO_ACIDS;
  }

  @Override
  public FeatureBlock using(Resources resources) {
    return new ProfileBlock(resources.get(Profiles.class).orElse(profiles));
  }

  @Override
  public String fingerprint() {
    return profiles == null ? "" : Integer.toString(profiles.library().entries().hashCode());
  }

  @Override
  public void compute(ResidueGraph graph, Columns nodes, Columns edges) {
    SequenceLibrary<Profile> library =
        PaperBlocks.require(profiles, this, "a profile or an alignment for each chain").library();
    Structure structure = graph.structure();
    try {
      for (int chain = 0; chain < structure.chainCount(); chain++) {
        SequenceLibrary.Match<Profile> match = library.match(structure, chain);
        for (int i = 0; i < structure.chainLength(chain); i++) {
          for (int acid = 0; acid < Profile.WIDTH; acid++) {
            nodes.set(
                structure.residueStart(chain) + i,
                acid,
                match.entry().score(match.position(i), acid));
          }
        }
      }
    } catch (SequenceException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }
}
