package bio.egg.structure;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The heavy atoms of one or more protein chains. Immutable, so threads may share it.
 *
 * <p>Chains, residues and atoms are each numbered from 0 across the whole structure. A chain's
 * residues are consecutive, and so are a residue's atoms, which stand in the order of {@link
 * AminoAcid#atomNames()} whatever the file's order. No chain or residue is empty, but any atom may
 * be missing. Chain names are distinct. Coordinates are in angstroms, and finite.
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
  private final LeftOut leftOut;

  /** Where the nucleic acids and ligands were; none once the chains have been moved. */
  final float[] leftOutAtoms;

  /** Packs chains of residues, none of them empty. */
  Structure(
      List<String> chainNames,
      List<? extends List<? extends ResidueDraft>> chains,
      LeftOut leftOut,
      float[] leftOutAtoms) {
    int residues = 0;
    int atoms = 0;
    for (List<? extends ResidueDraft> chain : chains) {
      residues += chain.size();
      for (ResidueDraft draft : chain) {
        atoms += Integer.bitCount(draft.present);
      }
    }
    this.chainNames = List.copyOf(chainNames);
    this.leftOut = leftOut;
    this.leftOutAtoms = leftOutAtoms;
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
  }

  private Structure(Structure other, float[] xyz) {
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
    leftOut = other.leftOut;
    leftOutAtoms = new float[0];
    this.xyz = xyz;
  }

  private void pack(ResidueDraft draft, int residue) {
    acids[residue] = draft.acid;
    numbers[residue] = draft.number;
    insertionCodes[residue] = draft.insertionCode;
    int atom = residueStart[residue];
    for (int rest = draft.present; rest != 0; rest &= rest - 1, atom++) {
      int slot = Integer.numberOfTrailingZeros(rest);
      residueOf[atom] = residue;
      slots[atom] = (byte) slot;
      types[atom] = (byte) draft.acid.atomType(slot);
      System.arraycopy(draft.xyz, 3 * slot, xyz, 3 * atom, 3);
    }
    residueStart[residue + 1] = atom;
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

  /** What the file held that this structure does not. */
  public LeftOut leftOut() {
    return leftOut;
  }

  /** The same atoms at other places, laid out as in {@link #coordinates()}. */
  public Structure withCoordinates(float[] coordinates) {
    if (coordinates.length != xyz.length) {
      throw new IllegalArgumentException(
          "expected " + xyz.length + " coordinates, found " + coordinates.length);
    }
    float[] copy = coordinates.clone();
    for (float value : copy) {
      checkCoordinate(value);
    }
    return new Structure(this, copy);
  }

  /** These chains alone, in the order given. */
  public Structure selectChains(int... chains) {
    if (IntStream.of(chains).distinct().count() < chains.length) {
      throw new IllegalArgumentException("a chain is given twice: " + Arrays.toString(chains));
    }
    StructureBuilder builder = builder();
    for (int chain : chains) {
      builder.chain(chainName(chain)).copyResidues(this, residueStart(chain), residueEnd(chain));
    }
    return builder.build();
  }

  /** The chains of these names alone, in the order given. */
  public Structure selectChains(List<String> names) {
    for (String name : names) {
      if (!chainNames.contains(name)) {
        throw new IllegalArgumentException("no chain " + name + " among " + chainNames);
      }
    }
    return selectChains(names.stream().mapToInt(this::chainIndex).toArray());
  }

  static void checkCoordinate(float value) {
    if (!(Math.abs(value) <= MAX_COORDINATE)) {
      throw new IllegalArgumentException("not a usable coordinate: " + value);
    }
  }

  /** Structures are equal when their names, numbers, atoms and coordinates are. */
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
