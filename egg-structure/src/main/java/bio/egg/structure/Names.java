package bio.egg.structure;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/**
 * What the residue and atom names in files mean. A name is packed into a long, a byte to a letter,
 * so that reading an atom makes no string.
 */
final class Names {
  /** What a residue name says about the residue. */
  enum Kind {
    /** One of the twenty, by its own name or a force field's, or UNK. */
    STANDARD,
    /** A modified amino acid whose parent is known. */
    MODIFIED,
    WATER,
    NUCLEOTIDE,
    /** An acetyl or amide group that closes a chain's end. */
    CAP,
    /** A ligand, unless a peptide bond shows it to be part of a chain. */
    OTHER
  }

  /** A residue name's kind, and the amino acid whose atoms are looked for in it. */
  record Meaning(Kind kind, AminoAcid acid) {
    boolean isAminoAcid() {
      return kind == Kind.STANDARD || kind == Kind.MODIFIED;
    }
  }

  private static final Meaning OTHER = new Meaning(Kind.OTHER, AminoAcid.UNKNOWN);
  private static final Map<Long, Meaning> RESIDUES = new HashMap<>();
  private static final long[][] ATOMS = new long[AminoAcid.values().length][];
  private static final long[] FIRST_OXYGEN = packAll("OT1 OC1 O1 OCT1");
  private static final long[] SECOND_OXYGEN = packAll("OT2 OC2 O2 OCT2 OT");
  static final long CA = pack("CA");
  private static final long CD = pack("CD");
  private static final long SE = pack("SE");

  static {
    for (AminoAcid acid : AminoAcid.values()) {
      ATOMS[acid.index()] = packAll(String.join(" ", acid.atomNames()) + " OXT");
      defineStandard(acid, acid.code());
    }
    // Protonation states in CHARMM, Amber and GROMACS.
    defineStandard(AminoAcid.HIS, "HSD HSE HSP HID HIE HIP HISD HISE HISH HISA HISB");
    defineStandard(AminoAcid.CYS, "CYX CYM CYS2 CYSH");
    defineStandard(AminoAcid.ASP, "ASH ASPH ASPP");
    defineStandard(AminoAcid.GLU, "GLH GLUH GLUP");
    defineStandard(AminoAcid.LYS, "LYN LSN LYSH");
    // Parents as in the PDB's chemical component dictionary.
    define(Kind.MODIFIED, AminoAcid.ALA, "AIB DAL ABA");
    define(Kind.MODIFIED, AminoAcid.ARG, "AGM DAR CIR 2MR DA2");
    define(Kind.MODIFIED, AminoAcid.ASN, "MEN DSG");
    define(Kind.MODIFIED, AminoAcid.ASP, "BHD PHD DAS");
    define(Kind.MODIFIED, AminoAcid.CYS, "CSO CSD CME CSX CSS OCS CAS CAF SMC SCH SNC YCM DCY SEC");
    define(Kind.MODIFIED, AminoAcid.GLN, "PCA MGN DGN");
    define(Kind.MODIFIED, AminoAcid.GLU, "CGU DGL");
    define(Kind.MODIFIED, AminoAcid.GLY, "SAR GL3");
    define(Kind.MODIFIED, AminoAcid.HIS, "HIC NEP MHS DHI");
    define(Kind.MODIFIED, AminoAcid.ILE, "DIL");
    define(Kind.MODIFIED, AminoAcid.LEU, "NLE MLE DLE");
    define(Kind.MODIFIED, AminoAcid.LYS, "MLY M3L MLZ ALY KCX LLP LYZ DLY PYL");
    define(Kind.MODIFIED, AminoAcid.MET, "MSE FME SME MHO CXM OMT MED");
    define(Kind.MODIFIED, AminoAcid.PHE, "PHI MEA DPN");
    define(Kind.MODIFIED, AminoAcid.PRO, "HYP DPR");
    define(Kind.MODIFIED, AminoAcid.SER, "SEP SAC OAS DSN");
    define(Kind.MODIFIED, AminoAcid.THR, "TPO BMT DTH");
    define(Kind.MODIFIED, AminoAcid.TRP, "TRO TRQ DTR");
    define(Kind.MODIFIED, AminoAcid.TYR, "PTR TYS TPQ NIY IYR DTY");
    define(Kind.MODIFIED, AminoAcid.VAL, "MVA DVA");
    define(Kind.CAP, AminoAcid.UNKNOWN, "ACE FOR NME NMA NAC NH2 NHE");
    define(Kind.WATER, AminoAcid.UNKNOWN, "HOH WAT DOD H2O SOL TIP TIP3 TIP4 SPC T3P");
    define(Kind.NUCLEOTIDE, AminoAcid.UNKNOWN, "A C G U T I N DA DC DG DT DU DI DN RA RC RG RU");
    define(Kind.NUCLEOTIDE, AminoAcid.UNKNOWN, "ADE CYT GUA THY URA A3 A5 C3 C5 G3 G5 U3 U5");
    define(Kind.NUCLEOTIDE, AminoAcid.UNKNOWN, "DA3 DA5 DC3 DC5 DG3 DG5 DT3 DT5");
  }

  private Names() {}

  /** Packs the last eight letters of a name, in upper case and without spaces. */
  static long pack(byte[] text, int start, int end) {
    long packed = 0;
    for (int i = start; i < end; i++) {
      int letter = text[i] & 0xff;
      if (letter > ' ') {
        packed = packed << 8 | (letter >= 'a' && letter <= 'z' ? letter - ('a' - 'A') : letter);
      }
    }
    return packed;
  }

  static long pack(String name) {
    byte[] text = name.getBytes(StandardCharsets.UTF_8);
    return pack(text, 0, text.length);
  }

  static String unpack(long name) {
    StringBuilder text = new StringBuilder();
    for (long rest = name; rest != 0; rest >>>= 8) {
      text.append((char) (rest & 0xff));
    }
    return text.reverse().toString();
  }

  static Meaning residue(long name) {
    return RESIDUES.getOrDefault(name, OTHER);
  }

  /** Whether an amino acid's name stands anywhere in a damaged line. */
  static boolean mentionsAminoAcid(byte[] text, int start, int end) {
    for (int at = start; at + 3 <= end; at++) {
      if (residue(pack(text, at, at + 3)).isAminoAcid()) {
        return true;
      }
    }
    return false;
  }

  /** The slot of a named atom, or -1. Most files keep the usual order, so a guess comes first. */
  static int slot(Meaning residue, long name, int guess) {
    AminoAcid acid = residue.acid();
    long[] names = ATOMS[acid.index()];
    if (guess < names.length && names[guess] == name) {
      return guess;
    }
    int slot = indexOf(names, name);
    if (slot >= 0) {
      return slot;
    } else if (name == CD && acid == AminoAcid.ILE) {
      return acid.slot("CD1");
    } else if (name == SE) {
      return acid.slot(acid == AminoAcid.MET ? "SD" : "SG");
    } else if (residue.kind() != Kind.STANDARD) {
      return -1; // In a modified residue, O1 and O2 are atoms of their own.
    } else if (indexOf(FIRST_OXYGEN, name) >= 0) {
      return Structure.O;
    }
    return indexOf(SECOND_OXYGEN, name) >= 0 ? acid.atomCount() : -1;
  }

  /** The name that a file gives the atom in a slot: selenium is held in sulphur's. */
  static String atomName(String residue, AminoAcid acid, int slot) {
    String name = acid.atomName(slot);
    return name.startsWith("S") && (residue.equals("MSE") || residue.equals("SEC")) ? "SE" : name;
  }

  /** Whether the name of an amino acid's atom is a hydrogen's, such as HB2, 2HB or DG. */
  static boolean isHydrogen(long name) {
    for (int shift = 56; shift >= 0; shift -= 8) {
      long letter = (name >>> shift) & 0xff;
      if (letter >= 'A') {
        return letter == 'H' || letter == 'D';
      }
    }
    return false;
  }

  private static int indexOf(long[] names, long name) {
    for (int i = 0; i < names.length; i++) {
      if (names[i] == name) {
        return i;
      }
    }
    return -1;
  }

  /** Amber marks a chain's first and last residue with N and C before the name. */
  private static void defineStandard(AminoAcid acid, String names) {
    for (String name : names.split(" ", -1)) {
      define(Kind.STANDARD, acid, String.join(" ", name, "N".concat(name), "C".concat(name)));
    }
  }

  private static void define(Kind kind, AminoAcid acid, String names) {
    for (long name : packAll(names)) {
      RESIDUES.put(name, new Meaning(kind, acid));
    }
  }

  private static long[] packAll(String names) {
    String[] words = names.split(" ", -1);
    long[] packed = new long[words.length];
    for (int i = 0; i < words.length; i++) {
      packed[i] = pack(words[i]);
    }
    return packed;
  }
}
