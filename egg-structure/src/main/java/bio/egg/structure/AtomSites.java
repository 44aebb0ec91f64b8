package bio.egg.structure;

import java.util.Locale;

/** The meaning of the atom_site table, which mmCIF and BinaryCIF store in different ways. */
abstract class AtomSites {
  /** The columns that are read. */
  enum Field {
    GROUP("group_PDB"),
    AUTH_ATOM("auth_atom_id"),
    LABEL_ATOM("label_atom_id"),
    AUTH_RESIDUE("auth_comp_id"),
    LABEL_RESIDUE("label_comp_id"),
    AUTH_CHAIN("auth_asym_id"),
    LABEL_CHAIN("label_asym_id"),
    AUTH_NUMBER("auth_seq_id"),
    LABEL_NUMBER("label_seq_id"),
    INSERTION("pdbx_PDB_ins_code"),
    ALTERNATE("label_alt_id"),
    X("Cartn_x"),
    Y("Cartn_y"),
    Z("Cartn_z"),
    B_FACTOR("B_iso_or_equiv"),
    ELEMENT("type_symbol"),
    MODEL("pdbx_PDB_model_num");

    final String column;

    Field(String column) {
      this.column = column;
    }

    @SuppressWarnings("EnumOrdinal") // An EnumMap is too slow for every value of every row.
    int index() {
      return ordinal();
    }
  }

  static final Field[] FIELDS = Field.values();
  private static final long HETATM = Names.pack("HETATM");

  final ModelCollector collector;
  private final AtomRecord atom = new AtomRecord();
  private double model = Double.NaN;
  private boolean plddt;
  private boolean annotated;

  AtomSites(ModelCollector collector) {
    this.collector = collector;
  }

  /** Whether the current row has a value: the column exists, and holds neither "." nor "?". */
  abstract boolean has(Field field);

  /** A value as text; {@code previous} itself if that is equal to it. */
  abstract String text(Field field, String previous);

  /** A value packed by {@link Names}. */
  abstract long name(Field field);

  /** A value as a number, or NaN. */
  abstract double number(Field field);

  /** A fault in the current row. */
  abstract StructureException fault(Status status, String cause);

  /** Hands the current row to the collector. */
  final void addRow() throws StructureException {
    double rowModel = has(Field.MODEL) ? number(Field.MODEL) : model;
    if (Double.compare(rowModel, model) != 0) {
      if (rowModel != (int) rowModel) {
        throw fault(Status.MALFORMED, "the model number is not a whole number");
      }
      model = rowModel;
      collector.endModel();
    }
    if (!collector.wanted()) {
      return;
    }
    atom.x = coordinate(Field.X);
    atom.y = coordinate(Field.Y);
    atom.z = coordinate(Field.Z);
    atom.setBFactor(has(Field.B_FACTOR) ? number(Field.B_FACTOR) : 0);
    atom.element = has(Field.ELEMENT) ? name(Field.ELEMENT) : 0;
    atom.hetero = has(Field.GROUP) && name(Field.GROUP) == HETATM;
    atom.atomName = name(required(Field.LABEL_ATOM, Field.AUTH_ATOM));
    atom.residueName = name(required(Field.LABEL_RESIDUE, Field.AUTH_RESIDUE));
    Field chain = has(Field.AUTH_CHAIN) ? Field.AUTH_CHAIN : Field.LABEL_CHAIN;
    atom.chain = has(chain) ? text(chain, atom.chain) : "";
    atom.alternate = letter(Field.ALTERNATE);
    atom.insertionCode = letter(Field.INSERTION);
    Field numbering = has(Field.AUTH_NUMBER) ? Field.AUTH_NUMBER : Field.LABEL_NUMBER;
    double number = has(numbering) ? number(numbering) : Double.NaN;
    if (number != (int) number) {
      if (Names.residue(atom.residueName).acid() != AminoAcid.UNKNOWN && !atom.hetero) {
        throw fault(Status.MALFORMED, "an amino acid has no whole residue number");
      }
      number = 0;
    }
    atom.number = (int) number;
    collector.add(atom);
  }

  /** Takes some of the text of the table ma_qa_metric. */
  final void readMetrics(String text) {
    plddt |= text.toLowerCase(Locale.ROOT).contains("plddt");
    annotated |= ModelCif.OWN_METRIC.matcher(text).find();
    collector.declarePlddt(plddt && !annotated);
  }

  private Field required(Field first, Field second) throws StructureException {
    if (has(first)) {
      return first;
    } else if (has(second)) {
      return second;
    }
    throw fault(Status.MALFORMED, "an atom has no " + first.column + " or " + second.column);
  }

  private char letter(Field field) {
    String text = has(field) ? text(field, "") : "";
    return text.isEmpty() ? ' ' : text.charAt(0);
  }

  private float coordinate(Field field) throws StructureException {
    double value = has(field) ? number(field) : Double.NaN;
    if (!(Math.abs(value) <= Structure.MAX_COORDINATE)) {
      String found =
          has(field) ? "'" + text(field, "") + "', which is not a coordinate" : "missing";
      throw fault(Status.BAD_COORDINATE, field.column + " is " + found);
    }
    return (float) value;
  }
}
