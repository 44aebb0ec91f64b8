package bio.egg.structure;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Builds a structure in memory: a chain, then a residue, then its atoms in any order.
 *
 * <pre>{@code
 * Structure.builder()
 *     .chain("A").residue(AminoAcid.GLY, 1).bFactor(90).atom("CA", 0, 0, 0)
 *     .chain("B").residue("ZN", ResidueKind.LIGAND, 1).atom("ZN", 4, 0, 0)
 *     .build();
 * }</pre>
 */
public final class StructureBuilder {
  private final Map<String, List<ResidueDraft>> chains = new LinkedHashMap<>();
  private final List<ResidueDraft> listed = new ArrayList<>();
  private @Nullable String chain;
  private @Nullable ResidueDraft residue;
  private float bFactor;
  private boolean declaresPlddt;

  StructureBuilder() {}

  /** Starts a chain, or goes back to the end of the one with this name. */
  public StructureBuilder chain(String name) {
    if (name.isBlank()) {
      throw new IllegalArgumentException("a chain needs a name");
    }
    chains.computeIfAbsent(name, unused -> new ArrayList<>());
    chain = name;
    residue = null;
    return this;
  }

  /** Starts a standard amino acid with no insertion code. */
  public StructureBuilder residue(AminoAcid acid, int number) {
    return residue(acid, number, ' ');
  }

  /** Starts a standard amino acid. */
  public StructureBuilder residue(AminoAcid acid, int number, char insertionCode) {
    start(acid, acid.code(), ResidueKind.AMINO_ACID, number, insertionCode);
    return this;
  }

  /** Starts a residue of any kind by its name, such as SEP, DA or HEM. */
  public StructureBuilder residue(String name, ResidueKind kind, int number) {
    start(Names.residue(Names.pack(name)).acid(), name, kind, number, ' ');
    return this;
  }

  /** Sets the B-factor of the atoms that follow, which at first is 0. */
  public StructureBuilder bFactor(double value) {
    bFactor = (float) value;
    return this;
  }

  /** Says whether the B-factors are a predictor's pLDDT. */
  public StructureBuilder declaresPlddt(boolean declared) {
    declaresPlddt = declared;
    return this;
  }

  /** Adds one of the current residue's heavy atoms. */
  public StructureBuilder atom(String name, double x, double y, double z) {
    ResidueDraft draft = current();
    int slot = draft.kind.isAminoAcid() ? draft.acid.slot(name) : -1;
    if (slot >= 0) {
      return atom(slot, x, y, z);
    } else if (draft.kind == ResidueKind.AMINO_ACID) {
      throw new IllegalArgumentException(draft.name + " has no heavy atom " + name);
    }
    draft.add(
        new OtherResidue.Atom(
            name, Elements.guess(name, draft.name), (float) x, (float) y, (float) z, bFactor));
    return this;
  }

  /** Adds one of the current amino acid's heavy atoms by its slot. */
  public StructureBuilder atom(int slot, double x, double y, double z) {
    ResidueDraft draft = current();
    if (!draft.kind.isAminoAcid() || slot < 0 || slot > draft.acid.atomCount() || draft.has(slot)) {
      throw new IllegalArgumentException(
          "slot " + slot + " of " + draft.name + draft.number + " is taken or out of range");
    }
    Structure.checkCoordinate((float) x);
    Structure.checkCoordinate((float) y);
    Structure.checkCoordinate((float) z);
    draft.set(slot, (float) x, (float) y, (float) z, bFactor);
    return this;
  }

  /**
   * Adds the protein residues from {@code start} up to {@code end} of another structure to this
   * chain, with their B-factors, own names and extra atoms.
   */
  public StructureBuilder copyResidues(Structure source, int start, int end) {
    for (int r = start; r < end; r++) {
      AminoAcid acid = source.aminoAcid(r);
      String name = source.residueName(r);
      ResidueKind kind =
          name.equals(acid.code()) ? ResidueKind.AMINO_ACID : ResidueKind.MODIFIED_AMINO_ACID;
      ResidueDraft draft =
          start(acid, name, kind, source.residueNumber(r), source.insertionCode(r));
      for (int atom = source.atomStart(r); atom < source.atomEnd(r); atom++) {
        draft.set(
            source.slot(atom),
            source.x(atom),
            source.y(atom),
            source.z(atom),
            source.bFactor(atom));
      }
      source.extraAtoms(r).forEach(draft::add);
    }
    return this;
  }

  /** Adds a nucleotide or a ligand of another structure to this chain. */
  public StructureBuilder copyResidue(OtherResidue other) {
    if (other.kind().isAminoAcid()) {
      throw new IllegalArgumentException(other.id() + " is part of a protein residue");
    }
    ResidueId id = other.id();
    other
        .atoms()
        .forEach(
            start(AminoAcid.UNKNOWN, other.name(), other.kind(), id.number(), id.insertionCode())
                ::add);
    return this;
  }

  /** The structure so far, without any chains and residues that have no atoms. */
  public Structure build() {
    List<List<ResidueDraft>> proteins =
        chains.values().stream()
            .map(StructureBuilder::filled)
            .filter(kept -> !kept.isEmpty())
            .toList();
    if (proteins.isEmpty()) {
      throw new IllegalStateException("a structure needs at least one protein atom");
    }
    return new Structure(
        proteins, filled(listed), new Source(LeftOut.NOTHING, declaresPlddt, List.of()));
  }

  private static List<ResidueDraft> filled(List<ResidueDraft> drafts) {
    return drafts.stream()
        .filter(draft -> draft.kind.isAminoAcid() ? draft.present != 0 : draft.atomCount() > 0)
        .toList();
  }

  private ResidueDraft start(
      AminoAcid acid, String name, ResidueKind kind, int number, char insertionCode) {
    if (chain == null) {
      throw new IllegalStateException("start a chain before its residues");
    }
    residue = new ResidueDraft(acid, name, kind, chain, number, insertionCode);
    listed.add(residue);
    if (kind.isAminoAcid()) {
      Objects.requireNonNull(chains.get(chain)).add(residue);
    }
    return residue;
  }

  private ResidueDraft current() {
    if (residue == null) {
      throw new IllegalStateException("start a residue before its atoms");
    }
    return residue;
  }
}
