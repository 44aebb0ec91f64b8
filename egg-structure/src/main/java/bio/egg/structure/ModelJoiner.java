package bio.egg.structure;

import bio.egg.structure.internal.math.Points;
import bio.egg.structure.internal.math.UnionFind;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Tells an ensemble from one complex that is written as several models or data blocks, as the
 * Protein Data Bank's assemblies and PyMOL's objects are. The models of an ensemble overlap, or lie
 * apart. The parts of a complex touch each other and do not overlap.
 *
 * <p>Models are held back until that is clear, which for an ensemble is nearly always at its
 * second.
 */
final class ModelJoiner {
  private static final double CLASH = 3;
  private static final double TOUCH = 8;

  /**
   * The share of the smaller model's CA atoms that may clash, if the two have a chain id in common.
   */
  private static final double CLASHING_COPIES = 0.02;

  /** Partners with ids of their own may be a bad pose, and may clash more. */
  private static final double CLASHING_PARTNERS = 0.25;

  /** Of a broken model with fewer residues, too little is known. */
  private static final int FEWEST_OF_BROKEN = 30;

  private final String source;
  private final Structures.ModelAction action;
  private final int limit;
  private final List<ModelDraft> held = new ArrayList<>();
  private boolean ensemble;
  private boolean dataBlocks;
  private boolean declaresPlddt;
  private long heldAtoms;
  private long heldResidues;
  private int heldChains;
  private int delivered;

  /** Hands at most {@code limit} models to an action. */
  ModelJoiner(String source, Structures.ModelAction action, int limit) {
    this.source = source;
    this.action = action;
    this.limit = limit;
  }

  boolean wanted() {
    return delivered < limit;
  }

  void declarePlddt(boolean declared) {
    declaresPlddt = declared;
  }

  void add(ModelDraft model, boolean dataBlock) throws StructureException {
    dataBlocks |= dataBlock;
    held.add(model);
    ensemble =
        ensemble
            || (held.size() > 1
                && (excludes(held.get(0), model)
                    || (held.size() > 2 && excludes(held.get(held.size() - 2), model))));
    if (!ensemble && isPastLimits(model)) {
      if (isOneComplex()) {
        throw new StructureException(
            Status.TOO_LARGE,
            source + ": its models form one complex, which is past the limits of one model");
      }
      ensemble = true;
    }
    if (ensemble) {
      deliverEach();
    }
  }

  void finish() throws StructureException {
    if (held.size() == 1 || (held.size() > 1 && isOneComplex())) {
      action.accept(build(held));
    } else {
      deliverEach();
    }
  }

  private boolean isPastLimits(ModelDraft model) {
    heldAtoms += model.residues.stream().mapToInt(FileResidue::atomCount).sum();
    heldResidues += model.residues.size();
    heldChains += model.chains.size();
    return heldAtoms > Structures.MAX_ATOMS
        || heldResidues > Structures.MAX_RESIDUES
        || heldChains > Structures.MAX_CHAINS;
  }

  private void deliverEach() throws StructureException {
    for (int i = 0; i < held.size() && wanted(); i++) {
      Structure structure;
      try {
        structure = build(held.subList(i, i + 1));
      } catch (StructureException fault) {
        action.reject(fault);
        continue;
      }
      action.accept(structure);
    }
    held.clear();
  }

  /** Whether two models cannot be parts of one complex. */
  private boolean excludes(ModelDraft first, ModelDraft second) {
    if (!mayBePart(first) || !mayBePart(second)) {
      return true;
    } else if (dataBlocks && (first.chains.isEmpty() || second.chains.isEmpty())) {
      return false;
    }
    float[] own = points(first, first.chains.isEmpty());
    float[] other = points(second, second.chains.isEmpty());
    NeighborSearch search = NeighborSearch.of(own, CLASH);
    NeighborSearch.Hits hits = new NeighborSearch.Hits();
    int clashes = 0;
    for (int i = 0; i < other.length; i += 3) {
      clashes += Math.min(1, search.find(other[i], other[i + 1], other[i + 2], hits));
    }
    double allowed =
        Collections.disjoint(chainIds(first), chainIds(second))
            ? CLASHING_PARTNERS
            : CLASHING_COPIES;
    return clashes > allowed * Math.min(own.length, other.length) / 3;
  }

  /** A data block may be a ligand or the waters, but a model is protein or nucleic acid. */
  private boolean mayBePart(ModelDraft model) {
    return model.damage != null
        ? model.residues.size() >= FEWEST_OF_BROKEN
        : dataBlocks || !model.chains.isEmpty() || model.leftOut.nucleotides() > 0;
  }

  private static Set<String> chainIds(ModelDraft model) {
    return model.residues.stream().map(residue -> residue.chain).collect(Collectors.toSet());
  }

  /** A model's CA atoms, and if asked for all the atoms that are not protein. */
  private static float[] points(ModelDraft model, boolean withOthers) {
    float[] protein = FileResidue.anchors(model.chains.stream().flatMap(List::stream).toList());
    List<OtherResidue.Atom> others =
        model.residues.stream()
            .filter(r -> withOthers && !r.kind.isAminoAcid())
            .flatMap(r -> r.others.stream())
            .toList();
    FloatBuffer all = FloatBuffer.allocate(protein.length + 3 * others.size()).put(protein);
    others.forEach(atom -> all.put(atom.x()).put(atom.y()).put(atom.z()));
    return Points.thinned(all.array());
  }

  private boolean isOneComplex() {
    List<ModelDraft> proteins = held.stream().filter(model -> !model.chains.isEmpty()).toList();
    if (proteins.size() <= 1) {
      return !proteins.isEmpty() && (dataBlocks || allTouch());
    }
    // Single chains under different ids are the partners of a pose, even if it leaves them apart.
    boolean partners =
        proteins.stream().allMatch(model -> model.chains.size() == 1)
            && proteins.stream().map(model -> model.chains.get(0).get(0).chain).distinct().count()
                == proteins.size();
    return partners || allTouch();
  }

  private boolean allTouch() {
    List<float[]> parts = held.stream().map(model -> points(model, true)).toList();
    FloatBuffer all = FloatBuffer.allocate(parts.stream().mapToInt(points -> points.length).sum());
    int[] partOf = new int[all.capacity() / 3];
    UnionFind groups = new UnionFind(parts.size());
    for (int part = 0; part < parts.size(); part++) {
      Arrays.fill(partOf, all.position() / 3, (all.position() + parts.get(part).length) / 3, part);
      all.put(parts.get(part));
    }
    NeighborSearch.of(all.array(), TOUCH)
        .forEachPair((first, second, squared) -> groups.join(partOf[first], partOf[second]));
    int[] counted =
        IntStream.range(0, held.size())
            .filter(part -> !dataBlocks || !held.get(part).chains.isEmpty())
            .toArray();
    long apart = IntStream.of(counted).map(groups::root).distinct().count();
    // In a file that was cut, the parts that joined the others may be lost.
    return apart == 1 || (held.get(held.size() - 1).damage != null && apart < counted.length);
  }

  private Structure build(List<ModelDraft> parts) throws StructureException {
    delivered++;
    List<List<FileResidue>> chains = new ArrayList<>();
    List<FileResidue> residues = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    LeftOut leftOut = LeftOut.NOTHING;
    for (ModelDraft part : parts) {
      if (part.damage != null) {
        throw part.damage;
      }
      chains.addAll(part.chains);
      residues.addAll(part.residues);
      notes.addAll(part.notes);
      leftOut = leftOut.plus(part.leftOut);
    }
    if (chains.isEmpty()) {
      throw new StructureException(
          Status.NO_PROTEIN,
          "%s: model %d has no protein, only %d nucleotides, %d ligands and %d waters"
              .formatted(
                  source, delivered, leftOut.nucleotides(), leftOut.ligands(), leftOut.waters()));
    }
    if (parts.size() > 1) {
      nameCopies(parts);
      notes.add(
          "its %d %s were read as the parts of one complex"
              .formatted(parts.size(), dataBlocks ? "data blocks" : "models"));
    }
    return new Structure(chains, residues, new Source(leftOut, declaresPlddt, List.copyOf(notes)));
  }

  private static void nameCopies(List<ModelDraft> parts) {
    CopyNames names =
        new CopyNames(
            parts.stream()
                .flatMap(part -> part.residues.stream())
                .map(residue -> residue.chainName)
                .toList());
    for (ModelDraft part : parts) {
      if (!part.chains.isEmpty() || part.leftOut.nucleotides() > 0) {
        Map<String, String> own = new HashMap<>();
        part.residues.forEach(
            residue -> residue.chainName = own.computeIfAbsent(residue.chainName, names::next));
      }
    }
  }
}
