package bio.egg.assess;

/**
 * The estimate for two chains that touch.
 *
 * @param contacts the pairs of their residues whose CB atoms are within 8 A
 * @param accuracy the share of their contacts that is expected to be right, from 0 to 1
 */
public record InterfaceEstimate(
    String firstChain, String secondChain, int contacts, double accuracy) {}
