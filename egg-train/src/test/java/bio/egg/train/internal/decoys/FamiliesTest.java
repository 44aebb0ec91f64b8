package bio.egg.train.internal.decoys;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FamiliesTest {
  private static final String LETTERS = "ACDEFGHIKLMNPQRSTVWY";
  private static final String HEAVY_CHAIN =
      "QVQLVQSGAEVKKPGSSVKVSCKASGGTFSSYAISWVRQAPGQGLEWMGGIIPIFGTANYAQKFQGRVTITADESTSTAYMELSSLRSEDTAVYYCAR";

  private final Random random = new Random(1);

  @Test
  void joinsRelativesButNotTargetsThatShareOnlyAnAntibodyOrAPeptide() {
    String first = mutated("A".repeat(200), 1);
    String second = mutated(first, 1);
    String peptide = "LPETGGSW";
    Map<String, String> families =
        Families.of(
            Map.of(
                "a", List.of(first, HEAVY_CHAIN),
                "b", List.of(mutated(first, 0.55), second),
                "c", List.of(mutated(second, 0.4).substring(30), peptide),
                "d", List.of(mutated(first, 1), HEAVY_CHAIN, peptide),
                "e", List.of(HEAVY_CHAIN),
                "f", List.of(mutated(HEAVY_CHAIN, 0.2))));
    assertThat(families)
        .isEqualTo(Map.of("a", "a", "b", "a", "c", "a", "d", "d", "e", "e", "f", "e"));
  }

  @Test
  void foldsShareNoFamilyAndLeaveOutADominantOne() {
    List<String> families =
        IntStream.range(0, 200).mapToObj(i -> i < 53 ? "large" : "f" + i % 49).toList();
    List<Set<String>> folds = Families.shares(families, 0.2, 4);
    assertThat(folds).allSatisfy(fold -> assertThat(fold).hasSize(10));
    assertThat(folds.stream().flatMap(Set::stream)).doesNotHaveDuplicates().doesNotContain("large");
    assertThat(Families.shares(List.of("only"), 0.5, 1).get(0)).isEmpty();
  }

  private String mutated(String sequence, double share) {
    char[] letters = sequence.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      letters[i] = random.nextDouble() < share ? LETTERS.charAt(random.nextInt(20)) : letters[i];
    }
    return new String(letters);
  }
}
