package bio.egg.structure;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a predictor says of its own model. Immutable.
 *
 * <p>Residues are numbered as in the {@link Structure}: first the protein residues, and then those
 * of {@link Structure#others()}. A value that the predictor does not give is NaN.
 */
public final class Confidence {
  /** That of a structure whose predictor left nothing. */
  public static final Confidence NONE = builder().build();

  /** The scores that predictors write, or that are computed from what they write. */
  public enum Measure {
    /** The predictor's TM-score between chains. */
    IPTM,
    /** The predictor's TM-score of the whole. */
    PTM,
    /** ipSAE (Dunbrack 2025): the larger of the two directions. */
    IPSAE,
    /** pDockQ (Bryant et al. 2022). */
    PDOCKQ,
    /** pDockQ2 (Zhu et al. 2023). */
    PDOCKQ2,
    /** The local interaction score (Kim et al. 2024). */
    LIS,
    /** The root of LIS times the same score over contacts alone. */
    ILIS,
    /** The mean pLDDT of the residues that have a contact, from 0 to 100. */
    INTERFACE_PLDDT,
    /** The mean PAE of the contacts, in angstroms. */
    INTERFACE_PAE,
    /** The smaller of ipSAE's two directions. */
    IPSAE_MIN,
    /** The number by which the predictor orders its own models. */
    RANKING_SCORE;

    /** Returns its column in tables, such as {@code ipsae}. */
    public String column() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A number for each ordered pair of residues. */
  @FunctionalInterface
  public interface Pairwise {
    /** Returns the value, or NaN. */
    float of(int first, int second);
  }

  private final String predictor;
  private final double iptm;
  private final double ptm;
  private final double rankingScore;
  private final float[] plddt;
  private final float[] contactPlddt;
  private final @Nullable Pairwise pae;
  private final @Nullable Pairwise pairIptm;
  private final @Nullable String problem;

  private Confidence(Builder from) {
    predictor = from.predictor;
    iptm = from.iptm;
    ptm = from.ptm;
    rankingScore = from.rankingScore;
    plddt = from.plddt;
    contactPlddt = from.contactPlddt;
    pae = from.pae;
    pairIptm = from.pairIptm;
    problem = from.problem;
  }

  /** Starts confidences in memory. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the name of the program whose layout the files have, or an empty text. */
  public String predictor() {
    return predictor;
  }

  /** Returns the model's ipTM. */
  public double iptm() {
    return iptm;
  }

  /** Returns the model's pTM. */
  public double ptm() {
    return ptm;
  }

  /** Returns the number by which the predictor orders its own models, highest first. */
  public double rankingScore() {
    return rankingScore;
  }

  /** Returns a residue's pLDDT, from 0 to 100; that of CA or C1' where each atom has its own. */
  public double plddt(int residue) {
    return residue < plddt.length ? plddt[residue] : Double.NaN;
  }

  /** As {@link #plddt}, at the atom by which contacts are measured: CB, or a nucleotide's C3'. */
  public double contactPlddt(int residue) {
    return residue < contactPlddt.length ? contactPlddt[residue] : Double.NaN;
  }

  /**
   * Returns the error expected in one residue when the model is fitted on another, in angstroms.
   */
  public float pae(int fittedOn, int residue) {
    return pae == null ? Float.NaN : pae.of(fittedOn, residue);
  }

  /** Returns the ipTM of the chains of two residues. */
  public double pairIptm(int first, int second) {
    return pairIptm == null ? Double.NaN : pairIptm.of(first, second);
  }

  /** Returns whether it holds this kind of evidence. */
  public boolean has(Evidence kind) {
    return switch (kind) {
      case PLDDT -> plddt.length > 0;
      case IPTM ->
          !Double.isNaN(iptm) || (rankingScore >= 0 && rankingScore <= 1 && Double.isNaN(ptm));
      case PAE -> pae != null;
      case STRUCTURE, POOL -> false;
    };
  }

  /** Returns whether it holds no evidence. */
  public boolean isEmpty() {
    return Stream.of(Evidence.values()).noneMatch(this::has);
  }

  /** Says which file was damaged or did not fit the model, if that is why it is empty. */
  public Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  /** Gathers what a predictor says. Whatever is not set is unknown. */
  public static final class Builder {
    private String predictor = "";
    private double iptm = Double.NaN;
    private double ptm = Double.NaN;
    private double rankingScore = Double.NaN;
    private float[] plddt = {};
    private float[] contactPlddt = {};
    private @Nullable Pairwise pae;
    private @Nullable Pairwise pairIptm;
    private @Nullable String problem;

    private Builder() {}

    /** Names the predictor. Models with one name count as one program's samples. */
    public Builder predictor(String value) {
      predictor = value;
      return this;
    }

    /** Sets the ipTM, from 0 to 1. */
    public Builder iptm(double value) {
      iptm = value;
      return this;
    }

    /** Sets the pTM, from 0 to 1. */
    public Builder ptm(double value) {
      ptm = value;
      return this;
    }

    /** Sets the predictor's ranking score. */
    public Builder rankingScore(double value) {
      rankingScore = value;
      return this;
    }

    /** Sets each residue's pLDDT, from 0 to 100. */
    public Builder plddt(float[] value) {
      plddt = value.clone();
      contactPlddt = plddt;
      return this;
    }

    /** After {@link #plddt}, sets other values for the atoms of contacts. */
    public Builder contactPlddt(float[] value) {
      contactPlddt = value.clone();
      return this;
    }

    /** Sets the PAE, which must not change afterwards. */
    public Builder pae(Pairwise value) {
      pae = value;
      return this;
    }

    /** Sets the ipTM of pairs of chains, looked up by a residue of each. */
    public Builder pairIptm(Pairwise value) {
      pairIptm = value;
      return this;
    }

    /** Says why files that were found could not be used. */
    public Builder problem(String value) {
      problem = value;
      return this;
    }

    /** Returns the confidences so far. */
    public Confidence build() {
      return new Confidence(this);
    }
  }
}
