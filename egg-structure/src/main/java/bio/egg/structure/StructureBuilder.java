package bio.egg.structure;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds a structure in memory: a chain, then a residue, then its atoms in any order.
 *
 * <pre>{@code
 * Structure.builder().chain("A").residue(AminoAcid.GLY, 1).atom("CA", 0, 0, 0).build();
 * }</pre>
 */
public final class StructureBuilder {
  private final Map<String, List<ResidueDraft>> chains = new LinkedHashMap<>();
  private @Nullable List<ResidueDraft> chain;
  private @Nullable ResidueDraft residue;

  StructureBuilder() {}

  /** Starts a chain, or goes back to the end of the one with this name. */
  public StructureBuilder chain(String name) {
    if (name.isBlank()) {
      throw new IllegalArgumentException("a chain needs a name");
    }
    chain = chains.computeIfAbsent(name, unused -> new ArrayList<>());
    residue = null;
    return this;
  }

  /** Starts a residue with no insertion code. */
  public StructureBuilder residue(AminoAcid acid, int number) {
    return residue(acid, number, ' ');
  }

  /** Starts a residue. */
  public StructureBuilder residue(AminoAcid acid, int number, char insertionCode) {
    if (chain == null) {
      throw new IllegalStateException("start a chain before its residues");
    }
    residue = new ResidueDraft(acid, number, insertionCode);
    chain.add(residue);
    return this;
  }

  /** Adds one of the current residue's heavy atoms. */
  public StructureBuilder atom(String name, double x, double y, double z) {
    AminoAcid acid = current().acid;
    int slot = acid.slot(name);
    if (slot < 0) {
      throw new IllegalArgumentException(acid.code() + " has no heavy atom " + name);
    }
    return atom(slot, x, y, z);
  }

  /** Adds one of the current residue's heavy atoms by its slot. */
  public StructureBuilder atom(int slot, double x, double y, double z) {
    ResidueDraft draft = current();
    if (slot < 0 || slot > draft.acid.atomCount() || draft.has(slot)) {
      throw new IllegalArgumentException(
          "slot " + slot + " of " + draft.acid.code() + draft.number + " is taken or out of range");
    }
    Structure.checkCoordinate((float) x);
    Structure.checkCoordinate((float) y);
    Structure.checkCoordinate((float) z);
    draft.set(slot, (float) x, (float) y, (float) z);
    return this;
  }

  /** Adds the residues from {@code start} up to {@code end} of another structure to this chain. */
  public StructureBuilder copyResidues(Structure source, int start, int end) {
    for (int r = start; r < end; r++) {
      residue(source.aminoAcid(r), source.residueNumber(r), source.insertionCode(r));
      for (int atom = source.atomStart(r); atom < source.atomEnd(r); atom++) {
        atom(source.slot(atom), source.x(atom), source.y(atom), source.z(atom));
      }
    }
    return this;
  }

  /** The structure so far, without any chains and residues that have no atoms. */
  public Structure build() {
    List<String> names = new ArrayList<>();
    List<List<ResidueDraft>> filled = new ArrayList<>();
    chains.forEach(
        (name, drafts) -> {
          List<ResidueDraft> kept = drafts.stream().filter(draft -> draft.present != 0).toList();
          if (!kept.isEmpty()) {
            names.add(name);
            filled.add(kept);
          }
        });
    if (names.isEmpty()) {
      throw new IllegalStateException("a structure needs at least one atom");
    }
    return new Structure(names, filled, LeftOut.NOTHING, new float[0]);
  }

  private ResidueDraft current() {
    if (residue == null) {
      throw new IllegalStateException("start a residue before its atoms");
    }
    return residue;
  }
}
