package bio.egg.structure;

import bio.egg.structure.internal.math.Points;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The heavy atoms of one or more protein chains, and beside them those of {@linkplain #others()
 * everything else} but water. Immutable, so threads may share it.
 *
 * <p>The protein's chains, residues and atoms are each numbered from 0 across the whole structure.
 * A chain's residues are consecutive, and so are a residue's atoms, which stand in the order of
 * {@link AminoAcid#atomNames()} whatever the file's order. No chain or residue is empty, but any
 * atom may be missing. Chain names are distinct. Coordinates are in angstroms, and finite.
 */
public final class Structure {
  /** The slot of the backbone nitrogen. */
  public static final int N = 0;

  /** The slot of the alpha carbon. */
  public static final int CA = 1;

  /** The slot of the carbonyl carbon. */
  public static final int C = 2;

  /** The slot of the carbonyl oxygen. */
  public static final int O = 3;

  /** The slot of the beta carbon, in all but glycine. */
  public static final int CB = 4;

  /** No coordinate is larger than this, in angstroms. */
  public static final float MAX_COORDINATE = 1e6f;

  private final List<String> chainNames;
  private final int[] chainStart;
  private final int[] chainOf;
  private final AminoAcid[] acids;
  private final int[] numbers;
  private final char[] insertionCodes;
  private final int[] residueStart;
  private final int[] residueOf;
  private final byte[] slots;
  private final byte[] types;
  private final float[] xyz;
  private final float[] bFactors;
  private final String[] residueNames;
  private final List<OtherResidue> others;
  private final Listing listing;
  private final Source source;

  /**
   * Packs residues, none of them empty.
   *
   * @param chains the amino acids of each protein chain
   * @param listed those, and all other residues, in the file's order
   */
  Structure(
      List<? extends List<? extends ResidueDraft>> chains,
      List<? extends ResidueDraft> listed,
      Source source) {
    int residues = 0;
    int atoms = 0;
    for (List<? extends ResidueDraft> chain : chains) {
      residues += chain.size();
      for (ResidueDraft draft : chain) {
        atoms += Integer.bitCount(draft.present);
      }
    }
    this.source = source;
    chainNames = chains.stream().map(chain -> chain.get(0).chainName).toList();
    bFactors = new float[atoms];
    residueNames = new String[residues];
    chainStart = new int[chains.size() + 1];
    chainOf = new int[residues];
    acids = new AminoAcid[residues];
    numbers = new int[residues];
    insertionCodes = new char[residues];
    residueStart = new int[residues + 1];
    residueOf = new int[atoms];
    slots = new byte[atoms];
    types = new byte[atoms];
    xyz = new float[3 * atoms];
    int residue = 0;
    for (int chain = 0; chain < chains.size(); chain++) {
      for (ResidueDraft draft : chains.get(chain)) {
        chainOf[residue] = chain;
        pack(draft, residue++);
      }
      chainStart[chain + 1] = residue;
    }
    others = packOthers(listed);
    listing = new Listing(listed);
  }

  private Structure(Structure other, float[] xyz, float[] bFactors, List<OtherResidue> others) {
    chainNames = other.chainNames;
    chainStart = other.chainStart;
    chainOf = other.chainOf;
    acids = other.acids;
    numbers = other.numbers;
    insertionCodes = other.insertionCodes;
    residueStart = other.residueStart;
    residueOf = other.residueOf;
    slots = other.slots;
    types = other.types;

    residueNames = other.residueNames;
    listing = other.listing;
    source = other.source;
    this.bFactors = bFactors;
    this.others = others;
    this.xyz = xyz;
  }

  private void pack(ResidueDraft draft, int residue) {
    draft.index = residue;
    residueNames[residue] = draft.name;
    acids[residue] = draft.acid;
    numbers[residue] = draft.number;
    insertionCodes[residue] = draft.insertionCode;
    int atom = residueStart[residue];
    for (int rest = draft.present; rest != 0; rest &= rest - 1, atom++) {
      int slot = Integer.numberOfTrailingZeros(rest);
      residueOf[atom] = residue;
      slots[atom] = (byte) slot;
      bFactors[atom] = draft.bFactor(slot);
      types[atom] = (byte) draft.acid.atomType(slot);
      System.arraycopy(draft.xyz, 3 * slot, xyz, 3 * atom, 3);
    }
    residueStart[residue + 1] = atom;
  }

  private static List<OtherResidue> packOthers(List<? extends ResidueDraft> listed) {
    List<OtherResidue> others = new ArrayList<>();
    for (ResidueDraft draft : listed) {
      if (!draft.others.isEmpty()) {
        boolean protein = draft.kind.isAminoAcid();
        draft.index = protein ? draft.index : others.size();
        ResidueId id = new ResidueId(draft.chainName, draft.number, draft.insertionCode);
        others.add(
            new OtherResidue(id, draft.name, draft.kind, protein ? draft.index : -1, draft.others));
      }
    }
    return List.copyOf(others);
  }

  /** Starts a structure in memory. */
  public static StructureBuilder builder() {
    return new StructureBuilder();
  }

  /** The number of chains. */
  public int chainCount() {
    return chainNames.size();
  }

  /** The chains' names, in order. */
  public List<String> chainNames() {
    return chainNames;
  }

  /** A chain's name. */
  public String chainName(int chain) {
    return chainNames.get(chain);
  }

  /** The chain with this name, or -1. */
  public int chainIndex(String name) {
    return chainNames.indexOf(name);
  }

  /** A chain's first residue. */
  public int residueStart(int chain) {
    return chainStart[chain];
  }

  /** One past a chain's last residue. */
  public int residueEnd(int chain) {
    return chainStart[chain + 1];
  }

  /** The number of residues in a chain. */
  public int chainLength(int chain) {
    return residueEnd(chain) - residueStart(chain);
  }

  /** A chain's first atom. */
  public int chainAtomStart(int chain) {
    return residueStart[chainStart[chain]];
  }

  /** One past a chain's last atom. */
  public int chainAtomEnd(int chain) {
    return residueStart[chainStart[chain + 1]];
  }

  /** The one-letter codes of the residues that a chain has. */
  public String sequence(int chain) {
    char[] letters = new char[chainLength(chain)];
    for (int i = 0; i < letters.length; i++) {
      letters[i] = acids[chainStart[chain] + i].letter();
    }
    return new String(letters);
  }

  /** The number of residues in all chains. */
  public int residueCount() {
    return acids.length;
  }

  /** A residue's chain. */
  public int chainOf(int residue) {
    return chainOf[residue];
  }

  /** A residue's amino acid; for a modified residue, its parent. */
  public AminoAcid aminoAcid(int residue) {
    return acids[residue];
  }

  /** A residue's three-letter code; for a modified residue, its own name, such as MSE. */
  public String residueName(int residue) {
    return residueNames[residue];
  }

  /** A residue's number in its file. */
  public int residueNumber(int residue) {
    return numbers[residue];
  }

  /** A residue's insertion code, or a space. */
  public char insertionCode(int residue) {
    return insertionCodes[residue];
  }

  /** A residue's chain name, number and insertion code. */
  public ResidueId residueId(int residue) {
    return new ResidueId(chainName(chainOf[residue]), numbers[residue], insertionCodes[residue]);
  }

  /** A residue's first atom. */
  public int atomStart(int residue) {
    return residueStart[residue];
  }

  /** One past a residue's last atom. */
  public int atomEnd(int residue) {
    return residueStart[residue + 1];
  }

  /** The atom in one of a residue's slots, or -1. */
  public int atom(int residue, int slot) {
    int start = residueStart[residue];
    int atom = Math.min(start + slot, residueStart[residue + 1] - 1);
    while (atom > start && slots[atom] > slot) {
      atom--;
    }
    return slots[atom] == slot ? atom : -1;
  }

  /** A residue's atom of this name, or -1. */
  public int atom(int residue, String name) {
    int slot = acids[residue].slot(name);
    return slot < 0 ? -1 : atom(residue, slot);
  }

  /** A residue's backbone nitrogen, or -1. */
  public int n(int residue) {
    return atom(residue, N);
  }

  /** A residue's alpha carbon, or -1. */
  public int ca(int residue) {
    return atom(residue, CA);
  }

  /** A residue's carbonyl carbon, or -1. */
  public int c(int residue) {
    return atom(residue, C);
  }

  /** A residue's carbonyl oxygen, or -1. */
  public int o(int residue) {
    return atom(residue, O);
  }

  /** A residue's beta carbon, or -1. */
  public int cb(int residue) {
    return acids[residue] == AminoAcid.GLY ? -1 : atom(residue, CB);
  }

  /** The atom that stands for a residue: CB, failing that CA, failing that its first. */
  public int representative(int residue) {
    int atom = cb(residue);
    return atom >= 0 ? atom : Math.max(ca(residue), residueStart[residue]);
  }

  /** Whether a peptide bond joins this residue to the next of its chain: C to N under 2 A. */
  public boolean bondedToNext(int residue) {
    if (residue + 1 >= residueEnd(chainOf[residue])) {
      return false;
    }
    int carbon = c(residue);
    int nitrogen = n(residue + 1);
    return carbon >= 0
        && nitrogen >= 0
        && distanceSquared(carbon, nitrogen) < ResidueDraft.PEPTIDE_BOND_SQUARED;
  }

  /** The number of atoms. */
  public int atomCount() {
    return slots.length;
  }

  /** An atom's residue. */
  public int residueOf(int atom) {
    return residueOf[atom];
  }

  /** An atom's chain. */
  public int chainOfAtom(int atom) {
    return chainOf[residueOf[atom]];
  }

  /** An atom's place among {@link AminoAcid#atomNames()}. */
  public int slot(int atom) {
    return slots[atom];
  }

  /** An atom's type, below {@link AminoAcid#ATOM_TYPES}. */
  public int atomType(int atom) {
    return types[atom] & 0xff;
  }

  /** An atom's name, such as CG1. */
  public String atomName(int atom) {
    return acids[residueOf[atom]].atomName(slots[atom]);
  }

  /** Whether an atom is OXT, which some programs write and others do not. */
  public boolean isTerminalOxygen(int atom) {
    return slots[atom] == acids[residueOf[atom]].atomCount();
  }

  /** An atom's element. */
  public Element element(int atom) {
    return AminoAcid.elementOfType(atomType(atom));
  }

  /** An atom's first coordinate. */
  public float x(int atom) {
    return xyz[3 * atom];
  }

  /** An atom's second coordinate. */
  public float y(int atom) {
    return xyz[3 * atom + 1];
  }

  /** An atom's third coordinate. */
  public float z(int atom) {
    return xyz[3 * atom + 2];
  }

  /** An atom's B-factor, or 0 if the file gives none. Predictors write their pLDDT there. */
  public float bFactor(int atom) {
    return bFactors[atom];
  }

  /**
   * Whether the file says, in ModelCIF's ma_qa_metric, that its B-factors are a predictor's pLDDT.
   * The copies that this library annotates with its own estimates do not count.
   */
  public boolean declaresPlddt() {
    return source.declaresPlddt();
  }

  /** The squared distance between two atoms. */
  public float distanceSquared(int first, int second) {
    return Points.distanceSquared(xyz, first, xyz, second);
  }

  /** A copy of all coordinates: x, y and z of atom 0, then of atom 1, and so on. */
  public float[] coordinates() {
    return xyz.clone();
  }

  /** The coordinates of some atoms, laid out as in {@link #coordinates()}. */
  public float[] coordinates(int[] atoms) {
    return Points.gather(xyz, atoms);
  }

  /** Nucleotides, ligands and the extra atoms of modified amino acids, in the file's order. */
  public List<OtherResidue> others() {
    return others;
  }

  /** The names of the protein chains, and then those that only other residues have. */
  List<String> allChainNames() {
    return Stream.concat(chainNames.stream(), others.stream().map(other -> other.id().chain()))
        .distinct()
        .toList();
  }

  /** The extra atoms of one modified amino acid. */
  List<OtherResidue.Atom> extraAtoms(int residue) {
    int at = listing.extraAtomsOf(residue);
    return at < 0 ? List.of() : others.get(at).atoms();
  }

  /** All residues but water in the file's order, or in the order in which they were built. */
  public List<ListedResidue> listedResidues() {
    return listing.residues(this);
  }

  /** What the file held besides the protein atoms, and which scores therefore leave out. */
  public LeftOut leftOut() {
    return source.leftOut();
  }

  /** Where the file could be understood in two ways, which one was taken. Usually empty. */
  public List<String> notes() {
    return source.notes();
  }

  /**
   * The protein atoms at other places, laid out as in {@link #coordinates()}. A modified residue's
   * extra atoms follow it, while nucleotides and ligands stay; {@link RigidMotion#apply(Structure)}
   * moves everything.
   */
  public Structure withCoordinates(float[] coordinates) {
    float[] copy = checkedCopy(coordinates);
    List<OtherResidue> moved =
        others.stream()
            .map(
                other ->
                    other.proteinResidue() < 0
                        ? other
                        : other.moved(motionOf(other.proteinResidue(), copy)))
            .toList();
    return new Structure(this, copy, bFactors, moved);
  }

  Structure moved(RigidMotion motion) {
    return new Structure(
        this,
        checkedCopy(motion.apply(xyz)),
        bFactors,
        others.stream().map(other -> other.moved(motion)).toList());
  }

  private float[] checkedCopy(float[] coordinates) {
    if (coordinates.length != xyz.length) {
      throw new IllegalArgumentException(
          "expected " + xyz.length + " coordinates, found " + coordinates.length);
    }
    float[] copy = coordinates.clone();
    for (float value : copy) {
      checkCoordinate(value);
    }
    return copy;
  }

  /** The motion that takes a residue nearest to its new place. */
  private RigidMotion motionOf(int residue, float[] to) {
    int[] atoms = IntStream.range(atomStart(residue), atomEnd(residue)).toArray();
    float[] before = coordinates(atoms);
    float[] after = Points.gather(to, atoms);
    return Arrays.equals(before, after) ? RigidMotion.IDENTITY : RigidMotion.fit(before, after);
  }

  /** The same protein atoms with other B-factors, one for each atom. */
  public Structure withBFactors(float[] values) {
    if (values.length != bFactors.length) {
      throw new IllegalArgumentException(
          "expected " + bFactors.length + " B-factors, found " + values.length);
    }
    return new Structure(this, xyz, values.clone(), others);
  }

  /** The protein chains alone, without nucleotides and ligands. */
  public Structure proteinOnly() {
    return select(chainNames, other -> false);
  }

  /** These chains alone, in the order given, with the ligands that have their names. */
  public Structure selectChains(int... chains) {
    return selectChains(IntStream.of(chains).mapToObj(this::chainName).toList());
  }

  /**
   * The chains of these names alone, in the order given, with the ligands that have their names. A
   * name may be that of a nucleic acid or a ligand, but one at least must be a protein's.
   */
  public Structure selectChains(List<String> names) {
    Set<String> chosen = new HashSet<>(names);
    if (chosen.size() < names.size()) {
      throw new IllegalArgumentException("a chain is given twice: " + names);
    }
    for (String name : names) {
      if (!chainNames.contains(name) && !allChainNames().contains(name)) {
        throw new IllegalArgumentException("no chain " + name + " among " + chainNames);
      }
    }
    return select(names, other -> chosen.contains(other.id().chain()));
  }

  private Structure select(List<String> names, Predicate<OtherResidue> kept) {
    StructureBuilder builder = builder().declaresPlddt(declaresPlddt());
    for (String name : names) {
      int chain = chainIndex(name);
      if (chain >= 0) {
        builder.chain(name).copyResidues(this, residueStart(chain), residueEnd(chain));
      }
    }
    for (OtherResidue other : others) {
      if (other.proteinResidue() < 0 && kept.test(other)) {
        builder.chain(other.id().chain()).copyResidue(other);
      }
    }
    return builder.build();
  }

  static void checkCoordinate(float value) {
    if (!(Math.abs(value) <= MAX_COORDINATE)) {
      throw new IllegalArgumentException("not a usable coordinate: " + value);
    }
  }

  /**
   * Structures are equal when their proteins have the same names, numbers, atoms and coordinates.
   */
  @Override
  public boolean equals(Object other) {
    return other instanceof Structure that
        && chainNames.equals(that.chainNames)
        && Arrays.equals(chainStart, that.chainStart)
        && Arrays.equals(acids, that.acids)
        && Arrays.equals(numbers, that.numbers)
        && Arrays.equals(insertionCodes, that.insertionCodes)
        && Arrays.equals(residueStart, that.residueStart)
        && Arrays.equals(slots, that.slots)
        && Arrays.equals(xyz, that.xyz);
  }

  @Override
  public int hashCode() {
    return 31 * chainNames.hashCode() + Arrays.hashCode(xyz);
  }

  @Override
  public String toString() {
    return "Structure" + chainNames + ", " + acids.length + " residues, " + slots.length + " atoms";
  }
}
