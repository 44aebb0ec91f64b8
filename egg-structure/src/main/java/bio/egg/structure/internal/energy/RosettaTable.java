package bio.egg.structure.internal.energy;

import bio.egg.structure.AminoAcid;
import bio.egg.structure.Structure;
import bio.egg.structure.internal.sequence.SequenceException;
import bio.egg.structure.internal.sequence.TextFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Rosetta's energies for each residue of one model: the pose energies table that it appends to a
 * PDB file, or that table alone. Immutable.
 */
public final class RosettaTable {
  /** The terms of ref2015, and their sum. */
  public static final List<String> TERMS =
      List.of(
          ("fa_atr fa_rep fa_sol fa_intra_rep fa_intra_sol_xover4 lk_ball_wtd fa_elec pro_close"
                  + " hbond_sr_bb hbond_lr_bb hbond_bb_sc hbond_sc dslf_fa13 omega fa_dun p_aa_pp"
                  + " yhh_planarity ref rama_prepro total")
              .split(" ", -1));

  private final float[][] energies;

  private RosettaTable(float[][] energies) {
    this.energies = energies;
  }

  /**
   * Reads the table for a structure. Its amino acids must be the structure's, in order; rows of
   * other residues, such as ligands, are passed over.
   */
  public static RosettaTable read(Path path, Structure structure) throws SequenceException {
    TextFile file = TextFile.read(path);
    int line = 0;
    while (line < file.lines().size() && !file.lines().get(line).matches("(?i)label\\h.*")) {
      line++;
    }
    if (line == file.lines().size()) {
      throw file.error("no pose energies table; its header starts with 'label'");
    }
    List<String> header = file.words(line).stream().map(w -> w.toLowerCase(Locale.ROOT)).toList();
    List<String> missing = TERMS.stream().filter(term -> !header.contains(term)).toList();
    if (!missing.isEmpty()) {
      throw file.error(line, "the table lacks " + missing + "; score with ref2015");
    }
    List<float[]> rows = new ArrayList<>();
    while (++line < file.lines().size() && !file.lines().get(line).startsWith("#END")) {
      List<String> words = file.words(line);
      String label = words.get(0).toUpperCase(Locale.ROOT);
      if (!label.matches("\\w{3}([_:].*)?_\\d+")) {
        continue;
      }
      String code = label.substring(0, 3).replace("CYD", "CYS").replace("MSE", "MET");
      String expected =
          rows.size() < structure.residueCount() ? structure.aminoAcid(rows.size()).code() : "none";
      if (code.equals(expected) || expected.equals("UNK")) {
        if (words.size() != header.size()) {
          throw file.error(line, words.size() + " cells under " + header.size() + " headings");
        }
        float[] row = new float[TERMS.size()];
        for (int term = 0; term < row.length; term++) {
          row[term] = file.number(line, words.get(header.indexOf(TERMS.get(term))));
        }
        rows.add(row);
      } else if (Stream.of(AminoAcid.values()).anyMatch(acid -> acid.code().equals(code))) {
        throw file.error(line, "the table has " + label + " where the model has " + expected);
      }
    }
    if (rows.size() != structure.residueCount()) {
      throw file.error(
          "the table has " + rows.size() + " residues and the model " + structure.residueCount());
    }
    return new RosettaTable(rows.toArray(float[][]::new));
  }

  /** A residue's energy for a term, given by its place in {@link #TERMS}. */
  public float get(int term, int residue) {
    return energies[residue][term];
  }
}
