package bio.egg.structure.compare;

import bio.egg.structure.OtherResidue;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.math.Points;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The proteins and nucleic acids of a structure as they are compared: in one run of chains,
 * residues and atoms. What depends on it alone is computed once. Threads may share it.
 */
final class Complex {
  /** The residues that make a chain. Equal if they are the very same residues. */
  record Chain(String name, List<Residue> residues) {
    /** Several chains as one, named as in {@code H+L}. */
    static Chain joined(List<Chain> parts) {
      return new Chain(
          parts.stream().map(Chain::name).collect(Collectors.joining("+")),
          parts.stream().flatMap(part -> part.residues.stream()).toList());
    }

    boolean nucleic() {
      return residues.get(0).nucleic;
    }
  }

  /** Neighbours whose CA or C3' atoms are further apart than this are not bonded. */
  private static final float PROTEIN_STEP = 4.3f;

  private static final float NUCLEIC_STEP = 8;

  private static final int MOST_REGROUPINGS_KEPT = 8;

  final List<Chain> chains;
  final float[] xyz;
  final Lazy<ResidueSpheres> spheres = new Lazy<>(() -> new ResidueSpheres(this));
  final Lazy<Contacts> contacts = new Lazy<>(() -> Contacts.ofAtoms(this, DockQScore.CONTACT));
  final Lazy<Contacts> near = new Lazy<>(() -> Contacts.ofAtoms(this, DockQScore.NEAR));
  final Lazy<QsContacts> qsContacts = new Lazy<>(() -> new QsContacts(this));
  final Lazy<Lddt> lddt = new Lazy<>(() -> new Lddt(this));

  private final Residue[] residues;
  private final int[] chainStart;
  private final int[] chainOf;
  private final int[] atomStart;
  private final int[] atomNames;
  private final int[] centres;
  private final String[] sequences;
  private final Map<List<Chain>, Complex> regrouped = new ConcurrentHashMap<>();

  private Complex(List<Chain> chains) {
    this.chains = chains;
    chainStart = new int[chains.size() + 1];
    List<Residue> all = new ArrayList<>();
    for (int chain = 0; chain < chains.size(); chain++) {
      all.addAll(chains.get(chain).residues);
      chainStart[chain + 1] = all.size();
    }
    residues = all.toArray(new Residue[0]);
    atomStart = new int[residues.length + 1];
    for (int r = 0; r < residues.length; r++) {
      atomStart[r + 1] = atomStart[r] + residues[r].atomNames.length;
    }
    atomNames = new int[atomStart[residues.length]];
    xyz = new float[3 * atomNames.length];
    centres = new int[residues.length];
    for (int r = 0; r < residues.length; r++) {
      Residue residue = residues[r];
      System.arraycopy(residue.atomNames, 0, atomNames, atomStart[r], residue.atomNames.length);
      System.arraycopy(residue.xyz, 0, xyz, 3 * atomStart[r], residue.xyz.length);
      centres[r] = atom(r, residue.nucleic ? AtomNames.C3_PRIME : Structure.CA);
    }
    chainOf = new int[residues.length];
    sequences = new String[chains.size()];
    for (int chain = 0; chain < chains.size(); chain++) {
      Arrays.fill(chainOf, chainStart[chain], chainStart[chain + 1], chain);
      sequences[chain] = spell(chain);
    }
  }

  /** The protein chains in their order, and then the nucleic acids. */
  static Complex of(Structure structure) {
    Map<Integer, List<OtherResidue.Atom>> extra = new HashMap<>();
    Map<String, List<Residue>> strands = new LinkedHashMap<>();
    int index = structure.residueCount();
    for (OtherResidue other : structure.others()) {
      if (other.kind().isAminoAcid()) {
        extra.put(other.proteinResidue(), other.atoms());
      } else if (other.kind().isNucleotide()) {
        strands
            .computeIfAbsent(other.id().chain(), name -> new ArrayList<>())
            .add(new Residue(other, index++));
      }
    }
    List<Chain> chains = new ArrayList<>();
    for (int chain = 0; chain < structure.chainCount(); chain++) {
      List<Residue> residues = new ArrayList<>();
      for (int r = structure.residueStart(chain); r < structure.residueEnd(chain); r++) {
        residues.add(new Residue(structure, r, extra.getOrDefault(r, List.of())));
      }
      chains.add(new Chain(structure.chainName(chain), residues));
    }
    strands.forEach(
        (name, residues) -> {
          if (residues.size() > 1) {
            chains.add(
                new Chain(structure.chainIndex(name) < 0 ? name : name + "_nucleic", residues));
          }
        });
    return new Complex(chains);
  }

  /** The same residues, or some of them, in other chains. */
  Complex regroup(List<Chain> others) {
    if (others.equals(chains)) {
      return this;
    } else if (regrouped.size() > MOST_REGROUPINGS_KEPT) {
      regrouped.clear();
    }
    return regrouped.computeIfAbsent(List.copyOf(others), Complex::new);
  }

  Complex select(Predicate<Chain> wanted) {
    return regroup(chains.stream().filter(wanted).toList());
  }

  private String spell(int chain) {
    char[] letters = new char[chainLength(chain)];
    for (int i = 0, r = chainStart[chain]; i < letters.length; i++, r++) {
      char letter = residues[r].letter;
      letters[i] = i > 0 && areApart(r - 1, r) ? Character.toLowerCase(letter) : letter;
    }
    return new String(letters);
  }

  /** Whether two residues are known to be too far apart to follow each other in a chain. */
  boolean areApart(int residue, int next) {
    float step = residues[residue].nucleic ? NUCLEIC_STEP : PROTEIN_STEP;
    return centres[residue] >= 0
        && centres[next] >= 0
        && Points.distanceSquared(xyz, centres[residue], xyz, centres[next]) > step * step;
  }

  /** A chain's letters, in lower case after each break. */
  String sequence(int chain) {
    return sequences[chain];
  }

  int chainCount() {
    return sequences.length;
  }

  String chainName(int chain) {
    return chains.get(chain).name;
  }

  List<String> chainNames() {
    return chains.stream().map(Chain::name).toList();
  }

  boolean isNucleic(int chain) {
    return residues[chainStart[chain]].nucleic;
  }

  int residueStart(int chain) {
    return chainStart[chain];
  }

  int residueEnd(int chain) {
    return chainStart[chain + 1];
  }

  int chainLength(int chain) {
    return chainStart[chain + 1] - chainStart[chain];
  }

  int residueCount() {
    return residues.length;
  }

  Residue residue(int residue) {
    return residues[residue];
  }

  int chainOf(int residue) {
    return chainOf[residue];
  }

  int atomCount() {
    return atomNames.length;
  }

  int atomStart(int residue) {
    return atomStart[residue];
  }

  int atomEnd(int residue) {
    return atomStart[residue + 1];
  }

  int atomName(int atom) {
    return atomNames[atom];
  }

  /** A residue's atom of this name, or -1. */
  int atom(int residue, int name) {
    for (int atom = atomStart[residue]; atom < atomStart[residue + 1]; atom++) {
      if (atomNames[atom] == name) {
        return atom;
      }
    }
    return -1;
  }

  /** A residue's CA or C3', or -1. */
  int centre(int residue) {
    return centres[residue];
  }

  /** The atom that stands for a residue: CB, failing that its centre, failing that its first. */
  int representative(int residue) {
    int atom = atom(residue, Structure.CB);
    return atom >= 0 ? atom : Math.max(centres[residue], atomStart[residue]);
  }
}
