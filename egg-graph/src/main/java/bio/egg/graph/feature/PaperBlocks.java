package bio.egg.graph.feature;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.internal.secondary.LocalStructure;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The paper's blocks that go beyond geometry: profiles, energies, agreement and ESM-2. */
final class PaperBlocks {
  /** The paper's 83 node and 10 edge features, as far as a structure alone gives them. */
  static final List<String> FROM_STRUCTURE =
      List.of("amino-acid", "blosum", "energy", "agreement", "orientation", "mass", "position");

  /** The same with all the paper's outside inputs, ESM-2 included. */
  static final List<String> FULL =
      List.of(
          "amino-acid", "profile", "rosetta", "psipred", "orientation", "mass", "position", "esm");

  static final List<String> AMINO_ACIDS =
      Stream.of(AminoAcid.values())
          .filter(acid -> acid != AminoAcid.UNKNOWN)
          .map(AminoAcid::code)
          .toList();

  private PaperBlocks() {}

  /** Returns each block, with the bundled statistics and no outside inputs. */
  static List<FeatureBlock> all() {
    return List.of(
        new BlosumBlock(),
        new ProfileBlock(null),
        new EnergyBlock(new Fitted<>(Statistics::potentials)),
        new RosettaBlock(null),
        new AgreementBlock(false, new Fitted<>(Statistics::network), null),
        new AgreementBlock(true, new Fitted<>(Statistics::network), null),
        new MassBlock(new Fitted<>(Statistics::potentials)),
        new EsmBlock(null, null));
  }

  static LocalStructure local(ResidueGraph graph) {
    return graph.shared(LocalStructure.class, g -> LocalStructure.of(g.structure()));
  }

  /** Tames energies, which a clash makes huge, and keeps small ones as they are. */
  static double compress(double energy) {
    return Math.copySign(Math.log1p(Math.abs(energy)), energy);
  }

  static <T> T require(@Nullable T input, FeatureBlock block, String what) {
    if (input == null) {
      throw new IllegalArgumentException("the feature block '" + block.name() + "' needs " + what);
    }
    return input;
  }
}
