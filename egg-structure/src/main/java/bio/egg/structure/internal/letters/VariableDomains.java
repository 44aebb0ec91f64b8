package bio.egg.structure.internal.letters;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the variable domains of antibodies and T-cell receptors by their sequence.
 *
 * <p>Such a domain is a V segment joined to a J segment. Many antigens, such as CD4 and PD-1, have
 * the same fold, but no J segment. So a chain counts if it is very like a V segment, or is somewhat
 * like one and goes on as a J segment does.
 */
public final class VariableDomains {
  /** V segments up to their second cysteine. */
  private static final List<String> V_SEGMENTS =
      List.of(
          // Heavy chains, which nanobodies also resemble.
          "EVQLLESGGGLVQPGGSLRLSCAASGFTFSSYAMSWVRQAPGKGLEWVSAISGSGGSTYYADSVKGRFTISRDNSKNTLYLQMNSLRAEDTAVYYC",
          "QVQLVQSGAEVKKPGASVKVSCKASGYTFTSYYMHWVRQAPGQGLEWMGIINPSGGSTSYAQKFQGRVTMTRDTSTSTVYMELSSLRSEDTAVYYC",
          "QVQLQESGPGLVKPSETLSLTCTVSGGSISSYYWSWIRQPPGKGLEWIGYIYYSGSTNYNPSLKSRVTISVDTSKNQFSLKLSSVTAADTAVYYC",
          // Kappa and lambda light chains.
          "DIQMTQSPSSLSASVGDRVTITCRASQSISSYLNWYQQKPGKAPKLLIYAASSLQSGVPSRFSGSGSGTDFTLTISSLQPEDFATYYC",
          "QSVLTQPPSASGTPGQRVTISCSGSSSNIGSNTVNWYQQLPGTAPKLLIYSNNQRPSGVPDRFSGSKSGTSASLAISGLQSEDEADYYC",
          // Receptor chains: alpha, beta, gamma and delta.
          "QKEVEQNSGPLSVPEGAIASLNCTYSDRGSQSFFWYRQYSGKSPELIMFIYSNGDKEDGRFTAQLNKASQYVSLLIRDSQPSDSATYLC",
          "AQSVTQLGSHVSVSEGALVLLRCNYSSSVPPYLFWYVQYPNQGLQLLLKYTSAATLVKGINGFEAEFKKSETSFHLTKPSAHMSDAAEYFC",
          "DAKTTQPNSMESNEEEPVHLPCNHSTISGTDYIHWYRQLPSQGPEYVIHGLTSNVNNRMASLAIAEDRKSSTLILHRATLRDAAVYYC",
          "NAGVTQTPKFQVLKTGQSMTLQCAQDMNHEYMSWYRQDPGMGLRLIHYSVGAGITDQGEVPNGYNVSRSTTEDFPLRLLSAAPSQTSVYFC",
          "GAGVSQSPRYKVAKRGQDVALRCDPISGHVSLFWYQQALGQGPEFLTYFQNEAQLDKSGLPSDRFFAERPEGSVSTLKIQRTQQEDSAVYLC",
          "GAVVSQHPSWVICKSGTSVKIECRSLDFQATTMFWYRQFPKQSLMLMATSNEGSKATYEQGVEKDKFLINHASLTLSTLTVTSAHPEDSSFYIC",
          "AGHLEQPQISSTKTLSKTARLECVVSGITISATSVYWYRERPGEVIQFLVSISYDGTVRKESGIPSGKFEVDRIPETSTSTLTIHNVEKQDIATYYC",
          "AIELVPEHQTVPVSIGVPATLRCSMKGEAIGNYYINWYRKTQGNTMTFIYREKDIYGPGFKDNFQGDIDIAKNLAVLKILAPSERDEGSYYC",
          // A shark's single-domain antibody.
          "ARVDQTPRSVTKETGESLTINCVLRDASYALGSTCWYRKKSGEGNEESISKGGRYVETVNSGSKSFSLRINDLTVEDGGTYRC");

  /** The third hypervariable loop, and the start of the J segment. */
  private static final Pattern JOINED =
      Pattern.compile(".{5,40}?([FW][GA].G[TS]|[FW]G.G|G.GT.[VL].V)");

  /** Scores of a local alignment, in BLOSUM62's half bits. */
  private static final int ENOUGH_ALONE = 200;

  private static final int ENOUGH_WITH_J = 80;
  private static final int GAP_OPEN = 11;
  private static final int GAP_EXTEND = 1;

  private VariableDomains() {}

  /** Whether a sequence of one-letter codes holds a variable domain anywhere. */
  public static boolean foundIn(String sequence) {
    int[] acids = indices(sequence);
    Matcher joined = JOINED.matcher(sequence);
    for (String segment : V_SEGMENTS) {
      int[] scores = scoresToLastCysteine(indices(segment), acids);
      for (int i = 0; i < acids.length; i++) {
        if (scores[i] >= ENOUGH_ALONE
            || (scores[i] >= ENOUGH_WITH_J && joined.region(i + 1, acids.length).lookingAt())) {
          return true;
        }
      }
    }
    return false;
  }

  /** For each residue, the best local alignment that ends by pairing it with the segment's end. */
  private static int[] scoresToLastCysteine(int[] segment, int[] acids) {
    int[] best = new int[acids.length];
    int[] skipSegment = new int[acids.length];
    int[] paired = new int[acids.length];
    for (int wanted : segment) {
      int diagonal = 0;
      int skipAcids = 0;
      for (int i = 0; i < acids.length; i++) {
        paired[i] = diagonal + Blosum62.score(wanted, acids[i]);
        diagonal = best[i];
        best[i] = Math.max(Math.max(0, paired[i]), Math.max(skipAcids, skipSegment[i]));
        skipAcids = Math.max(skipAcids, best[i] - GAP_OPEN) - GAP_EXTEND;
        skipSegment[i] = Math.max(skipSegment[i], best[i] - GAP_OPEN) - GAP_EXTEND;
      }
    }
    return paired;
  }

  private static int[] indices(String sequence) {
    return sequence.chars().map(letter -> Blosum62.indexOf((char) letter)).toArray();
  }
}
