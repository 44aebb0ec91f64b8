package bio.egg.structure;

/** What a residue is. Water is never kept, and so has no kind. */
public enum ResidueKind {
  /** One of the twenty, by its own name or a force field's, or UNK. */
  AMINO_ACID,
  /** Any other residue of a protein chain. */
  MODIFIED_AMINO_ACID,
  /** A standard residue of DNA or RNA. */
  NUCLEOTIDE,
  /** Any other residue of a nucleic acid. */
  MODIFIED_NUCLEOTIDE,
  /** An ion, a sugar, a small molecule, a free amino acid, or the cap at a chain's end. */
  LIGAND;

  /** Whether it is part of a protein chain. */
  public boolean isAminoAcid() {
    return this == AMINO_ACID || this == MODIFIED_AMINO_ACID;
  }

  /** Whether it is part of a nucleic acid. */
  public boolean isNucleotide() {
    return this == NUCLEOTIDE || this == MODIFIED_NUCLEOTIDE;
  }
}
