package bio.egg.graph.feature;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** Finds feature blocks by name: the built-in ones, named sets of them, and users' own. */
public final class Blocks {
  private static final List<FeatureBlock> BUILT_IN =
      List.of(
          new AminoAcidBlock(),
          new PositionBlock(),
          new OrientationBlock(),
          new TorsionBlock(),
          new FrameBlock(),
          new BurialBlock(),
          new ContactBlock(),
          new PairPotentialBlock(Map.of()),
          new AssemblyBlock(),
          new RotamerBlock(Map.of()),
          new DirectionBlock(Map.of()),
          new AreaBlock(Map.of()),
          new PatchBlock(Map.of()),
          new EnvironmentBlock(Map.of()),
          new LayoutBlock());

  private static final Map<String, List<String>> SETS =
      Map.of("paper", PaperBlocks.FROM_STRUCTURE, "paper-full", PaperBlocks.FULL);

  private Blocks() {}

  /** Returns the block of this name, or the blocks of the set of this name, not yet fitted. */
  public static List<FeatureBlock> named(String name) {
    String key = name.strip().toLowerCase(Locale.ROOT);
    List<String> set = SETS.get(key);
    if (set != null) {
      return set.stream().flatMap(member -> named(member).stream()).toList();
    }
    return List.of(
        all()
            .filter(block -> block.name().equalsIgnoreCase(key))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "there is no feature block named '"
                            + name
                            + "'; there are "
                            + String.join(", ", names()))));
  }

  /** Returns the names of all blocks and sets. */
  public static List<String> names() {
    return Stream.concat(all().map(FeatureBlock::name), SETS.keySet().stream().sorted()).toList();
  }

  private static Stream<FeatureBlock> all() {
    return Stream.concat(
        Stream.concat(BUILT_IN.stream(), PaperBlocks.all().stream()),
        ServiceLoader.load(FeatureBlock.class).stream().map(ServiceLoader.Provider::get));
  }
}
