package bio.egg.structure;

import static bio.egg.structure.Texts.atoms;
import static bio.egg.structure.Texts.read;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChainBreaksTest {
  private static final Structure DIMER = Examples.protease();
  private static final Structure TOXIN = Examples.toxin();

  private static List<Integer> lengths(String text) throws IOException {
    Structure read = read(text);
    return IntStream.range(0, read.chainCount()).mapToObj(read::chainLength).toList();
  }

  private static String toxin(String chain, char id, int first) throws IOException {
    int index = TOXIN.chainIndex(chain);
    return atoms(TOXIN, TOXIN.residueStart(index), TOXIN.residueEnd(index), id, first);
  }

  @Test
  void aSequenceThatStartsAgainIsAnotherChain() throws IOException {
    for (char id : " A".toCharArray()) {
      for (String between : List.of("", "TER\n")) {
        for (int first : new int[] {100, 301, -20}) {
          String text = atoms(DIMER, 0, 99, id, 1) + between + atoms(DIMER, 99, 198, id, first);
          assertThat(lengths(text)).containsExactly(99, 99);
          assertThat(read(text).notes()).isEmpty();
        }
      }
    }
  }

  @Test
  void terPartsUnlikePartnersUnderOneId() throws IOException {
    for (int first : new int[] {99, 195, 201, 1001}) {
      assertThat(lengths(toxin("D", 'D', 1) + "TER\n" + toxin("C", 'D', first)))
          .containsExactly(98, 36);
      assertThat(
              lengths(
                  toxin("D", 'D', 1)
                      + "TER\n"
                      + toxin("E", 'E', 1)
                      + "TER\n"
                      + toxin("C", 'D', first)))
          .containsExactly(98, 98, 36);
    }
  }

  @Test
  void aJumpInTheNumbersPartsChainsThatWereFoldedAsOne() throws IOException {
    for (int first : new int[] {299, 611}) {
      Structure read = read(toxin("D", 'A', 1) + toxin("C", 'A', first) + toxin("E", 'B', 1));
      assertThat(read.chainNames()).containsExactly("A", "A_2", "B");
      assertThat(read.notes())
          .singleElement()
          .asString()
          .contains("residue " + first + " of A", "A_2");
    }
    assertThat(lengths(toxin("D", ' ', 1) + toxin("C", ' ', 99))).containsExactly(98, 36);
  }

  @Test
  void aGapIsNoNewChainWithOrWithoutTer() throws IOException {
    for (String ids : List.of("AB", "  ")) {
      for (String between : List.of("", "TER\n")) {
        String gapped =
            atoms(DIMER, 0, 45, ids.charAt(0), 1)
                + between
                + atoms(DIMER, 53, 99, ids.charAt(0), 54)
                + "TER\n";
        assertThat(lengths(gapped + toxin("C", ids.charAt(1), 1))).containsExactly(91, 36);
      }
    }
  }

  @Test
  void anotherCopyShowsThatARenumberedGapIsOne() throws IOException {
    String text =
        atoms(DIMER, 0, 45, ' ', 1)
            + "TER\n"
            + atoms(DIMER, 53, 99, ' ', 46)
            + "TER\n"
            + atoms(DIMER, 99, 198, ' ', 92);
    assertThat(lengths(text)).containsExactly(91, 99);
  }

  @Test
  void aMissingDomainOrAFusedOneLeavesTheChainWhole() throws IOException {
    String start = atoms(DIMER, 0, 30, 'A', 1);
    assertThat(lengths(start + "TER\n" + atoms(DIMER, 33, 99, 'A', 175))).containsExactly(96);
    assertThat(lengths(start + atoms(DIMER, 33, 60, 'A', 1002) + atoms(DIMER, 63, 99, 'A', 64)))
        .containsExactly(93);
  }

  @Test
  void aStatedSequenceIsBelieved() throws IOException {
    String text = toxin("D", 'A', 1) + toxin("C", 'A', 400) + "TER\nEND\n";
    assertThat(lengths("SEQRES   1 A  450  GLY\n" + text)).containsExactly(134);
    assertThat(lengths("SEQRES   1 A   98  GLY\n" + text)).containsExactly(98, 36);
  }

  @Test
  void brokenGeometryDoesNotShatterAChain() throws IOException {
    Structure chain = DIMER.selectChains(0);
    Random random = new Random(1);
    for (double noise : new double[] {0.5, 30}) {
      float[] xyz = chain.coordinates();
      IntStream.range(0, xyz.length)
          .forEach(i -> xyz[i] += (float) (noise * random.nextGaussian()));
      assertThat(lengths(atoms(chain.withCoordinates(xyz), 0, 99, ' ', 1))).containsExactly(99);
    }
  }
}
