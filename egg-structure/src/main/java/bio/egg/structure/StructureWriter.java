package bio.egg.structure;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Writes atoms as text. Numbers are laid out by hand, as String.format is thirty times slower. */
final class StructureWriter {
  private static final String ATOM_SITE =
      loop(
          "atom_site",
          "group_PDB id type_symbol label_atom_id label_alt_id label_comp_id label_asym_id"
              + " label_entity_id label_seq_id pdbx_PDB_ins_code auth_seq_id auth_asym_id"
              + " Cartn_x Cartn_y Cartn_z occupancy B_iso_or_equiv pdbx_PDB_model_num");

  private final List<WrittenChain> chains;
  private final @Nullable IntToDoubleFunction residueValues;
  private final OutputStream out;
  private final StringBuilder text = new StringBuilder();
  private int serial;

  /** With values for the protein's residues, those are the B-factors, and other atoms have 0. */
  StructureWriter(
      Structure structure, @Nullable IntToDoubleFunction residueValues, OutputStream out) {
    chains = WrittenChain.of(structure);
    this.residueValues = residueValues;
    this.out = out;
  }

  void writePdb() throws IOException {
    for (WrittenChain chain : chains) {
      boolean ligand = chain.type() == WrittenChain.Type.LIGAND;
      String identity = "";
      for (OtherResidue residue : chain.residues()) {
        identity = pdbIdentity(residue);
        for (OtherResidue.Atom atom : residue.atoms()) {
          text.append(ligand ? "HETATM" : "ATOM  ").append(padded(Hybrid36.encode(++serial, 5), 5));
          String name = atom.name().length() > 4 ? atom.element() : atom.name();
          // The element's symbol ends in column 13, unless the name needs all four columns.
          name = name.length() < 4 && atom.element().length() < 2 ? " " + name : name;
          text.append(' ')
              .append(name)
              .append("     ", name.length(), 5)
              .append(identity)
              .append("   ");
          column(atom.x(), 3, 8);
          column(atom.y(), 3, 8);
          column(atom.z(), 3, 8);
          text.append("  1.00");
          column(Math.max(-99.99, Math.min(999.99, bFactor(residue, atom))), 2, 6);
          text.append(padded(atom.element(), 12)).append("  \n");
        }
        flush(1 << 15);
      }
      if (!ligand) {
        text.append("TER   ").append(padded(Hybrid36.encode(++serial, 5), 5));
        text.append("      ").append(identity).append('\n');
      }
    }
    text.append("END\n");
    flush(0);
  }

  /**
   * Columns 17 to 26. A residue name that is too long gives way to one that means "unknown", and
   * the chain of a ligand or nucleotide to none.
   */
  private static String pdbIdentity(OtherResidue residue) throws IOException {
    ResidueId id = residue.id();
    if (!id.chain().chars().allMatch(letter -> letter > ' ' && letter < 127)
        || id.insertionCode() >= 127) {
      throw doesNotFit(id.toString());
    }
    String unknown =
        residue.kind().isAminoAcid() ? "UNK" : residue.kind().isNucleotide() ? "N" : "UNL";
    return padded(residue.name().length() > 3 ? unknown : residue.name(), 3)
        + padded(id.chain().length() > 2 && !residue.kind().isAminoAcid() ? "" : id.chain(), 2)
        + padded(Hybrid36.encode(id.number(), 4), 4)
        + id.insertionCode();
  }

  void writeMmcif() throws IOException {
    MmcifEntities entities = new MmcifEntities(chains);
    text.append("data_structure\n_entry.id structure\n")
        .append(entities.tables())
        .append(ATOM_SITE);
    for (int i = 0; i < chains.size(); i++) {
      WrittenChain chain = chains.get(i);
      boolean ligand = chain.type() == WrittenChain.Type.LIGAND;
      int place = 0;
      for (OtherResidue residue : chain.residues()) {
        char insertion = residue.id().insertionCode();
        String identity =
            String.join(
                " ",
                quoted(residue.name()),
                quoted(chain.label()),
                Integer.toString(entities.id(i)),
                ligand ? "." : Integer.toString(++place),
                insertion == ' ' ? "?" : quoted(String.valueOf(insertion)),
                Integer.toString(residue.id().number()),
                quoted(chain.name()));
        for (OtherResidue.Atom atom : residue.atoms()) {
          text.append(ligand ? "HETATM " : "ATOM ")
              .append(++serial)
              .append(' ')
              .append(quoted(atom.element()));
          text.append(' ').append(quoted(atom.name())).append(" . ").append(identity);
          value(atom.x(), 3);
          value(atom.y(), 3);
          value(atom.z(), 3);
          text.append(" 1");
          value(bFactor(residue, atom), 2);
          text.append(" 1\n");
        }
        flush(1 << 15);
      }
    }
    text.append("#\n");
    flush(0);
  }

  private double bFactor(OtherResidue residue, OtherResidue.Atom atom) {
    if (residueValues == null) {
      return atom.bFactor();
    }
    return residue.proteinResidue() < 0 ? 0 : residueValues.applyAsDouble(residue.proteinResidue());
  }

  /** The head of a CIF table, whose columns are parted by spaces. */
  static String loop(String category, String columns) {
    return "#\nloop_\n" + columns.replaceAll("(\\S+) ?", "_" + category + ".$1\n");
  }

  /** A name as one CIF value: in quotes, unless it is only letters and digits. */
  static String quoted(String name) throws IOException {
    boolean plain = !name.isEmpty();
    for (int i = 0; i < name.length(); i++) {
      plain &= name.charAt(i) < 127 && Character.isLetterOrDigit(name.charAt(i));
    }
    if (plain) {
      return name;
    }
    String quote = name.contains("'") && !name.contains("\" ") ? "\"" : "'";
    if (name.contains(quote + " ") || name.chars().anyMatch(Character::isISOControl)) {
      throw new IOException("mmCIF cannot hold the name " + name);
    }
    return quote + name + quote;
  }

  private void value(double value, int decimals) throws IOException {
    text.append(' ');
    decimal(value, decimals);
  }

  private void column(double value, int decimals, int width) throws IOException {
    int start = text.length();
    decimal(value, decimals);
    int room = width - (text.length() - start);
    if (room < 0) {
      throw doesNotFit(text.substring(start));
    }
    text.insert(start, "        ", 0, room);
  }

  private void decimal(double value, int decimals) throws IOException {
    if (!Double.isFinite(value)) {
      throw new IOException("a structure file cannot hold the value " + value);
    }
    int unit = decimals == 3 ? 1000 : 100;
    long scaled = Math.round(Math.abs(value) * unit);
    text.append(value < 0 && scaled > 0 ? "-" : "").append(scaled / unit).append('.');
    for (int place = unit / 10; place > 0; place /= 10) {
      text.append((char) ('0' + scaled / place % 10));
    }
  }

  private static String padded(String field, int width) throws IOException {
    if (field.length() > width) {
      throw doesNotFit(field);
    }
    return " ".repeat(width - field.length()) + field;
  }

  private static IOException doesNotFit(String field) {
    return new IOException("'" + field + "' does not fit the PDB format's columns; write mmCIF");
  }

  private void flush(int threshold) throws IOException {
    if (text.length() >= threshold) {
      out.write(text.toString().getBytes(StandardCharsets.UTF_8));
      text.setLength(0);
    }
  }
}
