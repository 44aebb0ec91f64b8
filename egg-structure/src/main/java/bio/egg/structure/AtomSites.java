package bio.egg.structure;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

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
    OCCUPANCY("occupancy"),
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
  private final Set<String> labels = new HashSet<>();
  private String label = "";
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
        collector.spoil(fault(Status.MALFORMED, "the model number is not a whole number"));
        return;
      }
      startModel(rowModel);
    }
    if (!collector.wanted()) {
      return;
    }
    boolean named = false;
    try {
      atom.hetero = has(Field.GROUP) && name(Field.GROUP) == HETATM;
      atom.atomName = name(required(Field.LABEL_ATOM, Field.AUTH_ATOM));
      atom.residueName = name(required(Field.LABEL_RESIDUE, Field.AUTH_RESIDUE));
      named = true;
      parseAtom();
    } catch (StructureException broken) {
      if (!named || atom.isNeeded()) {
        collector.spoil(broken);
      }
      return;
    }
    // A new label is to mmCIF what TER is to the PDB format.
    String rowLabel = has(Field.LABEL_CHAIN) ? text(Field.LABEL_CHAIN, label) : label;
    if (!rowLabel.equals(label)) {
      label = rowLabel;
      labels.add(label);
      collector.endChain();
    }
    collector.add(atom);
  }

  /** Starts the next model if a row that cannot be read otherwise ends in that model's number. */
  final void noteModel(double number) throws StructureException {
    if (number == model + 1 || (Double.isNaN(model) && number == 1)) {
      startModel(number);
    }
  }

  private void startModel(double number) throws StructureException {
    if (!Double.isNaN(model)) {
      collector.endModel();
    }
    model = number;
  }

  /** Forgets what the data block before said. */
  final void startDataBlock() throws StructureException {
    collector.startDataBlock();
    collector.stateLengths(chain -> 0);
    model = Double.NaN;
    labels.clear();
    label = "";
  }

  /** A file that gives its chains' sequences is believed as to what a chain is. */
  final void noteSequences() {
    collector.stateLengths(chain -> Integer.MAX_VALUE);
  }

  /** The number of different values of label_asym_id in this data block so far. */
  final int labelCount() {
    return labels.size();
  }

  private void parseAtom() throws StructureException {
    atom.x = coordinate(Field.X);
    atom.y = coordinate(Field.Y);
    atom.z = coordinate(Field.Z);
    atom.setBFactor(has(Field.B_FACTOR) ? number(Field.B_FACTOR) : 0);
    atom.occupancy =
        atom.atomName == Names.CA && has(Field.OCCUPANCY) ? number(Field.OCCUPANCY) : Double.NaN;
    atom.element = has(Field.ELEMENT) ? name(Field.ELEMENT) : 0;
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
