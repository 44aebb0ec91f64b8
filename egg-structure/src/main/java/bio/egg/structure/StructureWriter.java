package bio.egg.structure;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.IntToDoubleFunction;

/** Writes atoms as text. Numbers are laid out by hand, as String.format is thirty times slower. */
final class StructureWriter {
  private static final String MMCIF_HEADER =
      """
      data_structure
      loop_
      _atom_site.group_PDB
      _atom_site.id
      _atom_site.type_symbol
      _atom_site.label_atom_id
      _atom_site.label_alt_id
      _atom_site.label_comp_id
      _atom_site.label_asym_id
      _atom_site.label_seq_id
      _atom_site.pdbx_PDB_ins_code
      _atom_site.auth_seq_id
      _atom_site.auth_asym_id
      _atom_site.Cartn_x
      _atom_site.Cartn_y
      _atom_site.Cartn_z
      _atom_site.occupancy
      _atom_site.B_iso_or_equiv
      _atom_site.pdbx_PDB_model_num
      """;

  private final Structure structure;
  private final IntToDoubleFunction residueValues;
  private final OutputStream out;
  private final StringBuilder text = new StringBuilder();

  StructureWriter(Structure structure, IntToDoubleFunction residueValues, OutputStream out) {
    this.structure = structure;
    this.residueValues = residueValues;
    this.out = out;
  }

  void writePdb() throws IOException {
    int serial = 0;
    for (int residue = 0; residue < structure.residueCount(); residue++) {
      int chain = structure.chainOf(residue);
      String name = structure.chainName(chain);
      char insertion = structure.insertionCode(residue);
      if (!name.chars().allMatch(letter -> letter > ' ' && letter < 127) || insertion >= 127) {
        throw doesNotFit(structure.residueId(residue).toString());
      }
      String identity =
          structure.aminoAcid(residue).code()
              + padded(name, 2)
              + padded(Hybrid36.encode(structure.residueNumber(residue), 4), 4)
              + insertion;
      for (int atom = structure.atomStart(residue); atom < structure.atomEnd(residue); atom++) {
        String atomName = structure.atomName(atom);
        text.append("ATOM  ").append(padded(Hybrid36.encode(++serial, 5), 5)).append("  ");
        text.append(atomName).append("    ", atomName.length(), 4).append(identity).append("   ");
        column(structure.x(atom), 3, 8);
        column(structure.y(atom), 3, 8);
        column(structure.z(atom), 3, 8);
        text.append("  1.00");
        column(residueValues.applyAsDouble(residue), 2, 6);
        text.append("           ").append(structure.element(atom).name()).append("  \n");
      }
      if (residue + 1 == structure.residueEnd(chain)) {
        text.append("TER   ").append(padded(Hybrid36.encode(++serial, 5), 5));
        text.append("      ").append(identity).append('\n');
      }
      flush(1 << 15);
    }
    text.append("END\n");
    flush(0);
  }

  void writeMmcif() throws IOException {
    text.append(MMCIF_HEADER);
    for (int chain = 0; chain < structure.chainCount(); chain++) {
      String name = quoted(structure.chainName(chain));
      int first = structure.residueStart(chain);
      for (int residue = first; residue < structure.residueEnd(chain); residue++) {
        char insertion = structure.insertionCode(residue);
        String identity =
            String.join(
                " ",
                structure.aminoAcid(residue).code(),
                name,
                Integer.toString(residue - first + 1),
                insertion == ' ' ? "?" : quoted(String.valueOf(insertion)),
                Integer.toString(structure.residueNumber(residue)),
                name);
        for (int atom = structure.atomStart(residue); atom < structure.atomEnd(residue); atom++) {
          text.append("ATOM ").append(atom + 1).append(' ').append(structure.element(atom).name());
          text.append(' ').append(structure.atomName(atom)).append(" . ").append(identity);
          value(structure.x(atom), 3);
          value(structure.y(atom), 3);
          value(structure.z(atom), 3);
          text.append(" 1");
          value(residueValues.applyAsDouble(residue), 2);
          text.append(" 1\n");
        }
        flush(1 << 15);
      }
    }
    text.append("#\n");
    flush(0);
  }

  /** A name as one CIF value: in quotes, unless it is only letters and digits. */
  static String quoted(String name) throws IOException {
    if (name.chars().allMatch(letter -> letter < 127 && Character.isLetterOrDigit(letter))) {
      return name;
    }
    String quote = name.contains("' ") ? "\"" : "'";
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
