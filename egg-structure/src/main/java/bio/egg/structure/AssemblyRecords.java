package bio.egg.structure;

import bio.egg.structure.Assemblies.Part;
import bio.egg.structure.internal.io.Compression;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rcsb.cif.CifIO;
import org.rcsb.cif.model.Block;
import org.rcsb.cif.model.Category;
import org.rcsb.cif.model.Column;
import org.rcsb.cif.model.ValueKind;

/** Reads what a file says of its assemblies. Faults are unchecked, and have a message for users. */
final class AssemblyRecords {
  private static final Pattern GIVEN = Pattern.compile("\\s+1$");
  private static final Pattern RANGE = Pattern.compile("(\\d{1,4})-(\\d{1,4})");
  private static final Pattern COMMA = Pattern.compile("[,\\s\\h]+");
  private static final Pattern BRACKET = Pattern.compile("[()]");

  private AssemblyRecords() {}

  /** The parts of each assembly, by id. */
  static Map<String, List<Part>> read(Path file, Structure unit) throws IOException {
    byte[] bytes;
    try (InputStream in = Compression.open(file)) {
      bytes = in.readNBytes(Structures.MAX_BINARY_BYTES + 1);
    }
    if (bytes.length > Structures.MAX_BINARY_BYTES) {
      throw new StructureException(
          Status.TOO_LARGE, file + ": assemblies are read from files of up to 128 MB");
    }
    String text = new String(bytes, StandardCharsets.UTF_8);
    Map<String, List<Part>> assemblies;
    List<RigidMotion> unapplied;
    if (text.contains("_pdbx_struct_assembly_gen") || text.contains("_struct_ncs_oper")) {
      Block block = blocks(bytes).get(0);
      assemblies = fromCif(block);
      unapplied =
          assemblies.isEmpty() ? unapplied(block.getCategory("struct_ncs_oper")) : List.of();
    } else {
      assemblies = fromPdb(records(text, "REMARK 350"));
      unapplied = assemblies.isEmpty() ? unapplied(records(text, "MTRIX")) : List.of();
    }
    List<RigidMotion> copies = unapplied.stream().filter(motion -> !motion.isIdentity()).toList();
    if (!copies.isEmpty()) {
      List<RigidMotion> motions =
          Stream.concat(Stream.of(RigidMotion.IDENTITY), copies.stream()).toList();
      assemblies.put("1", List.of(new Part(unit.allChainNames(), null, motions)));
    }
    return assemblies;
  }

  private static List<? extends Block> blocks(byte[] bytes) throws IOException {
    return BinaryCifReader.startsLike(bytes[0] & 0xff)
        ? BinaryCifReader.decode(bytes)
        : CifIO.readFromInputStream(new ByteArrayInputStream(bytes)).getBlocks();
  }

  /**
   * What follows the name in each PDB record of a kind. Old entries have a line number from 72 on.
   */
  private static List<String> records(String text, String name) {
    return text.replace("\uFEFF", "")
        .lines()
        .filter(line -> line.startsWith(name))
        .map(line -> line.substring(name.length(), Math.min(72, line.length())).strip())
        .toList();
  }

  /** The operators of MTRIX records. A 1 at the end says that the file has their copy already. */
  private static List<RigidMotion> unapplied(List<String> records) {
    MatrixRows rows = new MatrixRows("MTRIX");
    List<RigidMotion> motions = new ArrayList<>();
    for (String record : records) {
      boolean given = GIVEN.matcher(record).find();
      rows.add(GIVEN.matcher(record).replaceFirst(""))
          .filter(motion -> !given)
          .ifPresent(motions::add);
    }
    rows.checkEnd();
    return motions;
  }

  private static List<RigidMotion> unapplied(Category operators) {
    return IntStream.range(0, operators.getRowCount())
        .filter(row -> cell(operators, "code", row).equalsIgnoreCase("generate"))
        .mapToObj(row -> operator(operators, row))
        .toList();
  }

  /**
   * Gathers the rows of BIOMT or MTRIX records: a row's number, the operator's, and four values.
   */
  private static final class MatrixRows {
    private static final Pattern ROW =
        Pattern.compile("([123])\\s+\\d+(?![\\d.])((?:\\s*-?\\d+\\.\\d+){4})");
    private static final Pattern DECIMAL = Pattern.compile("-?\\d+\\.\\d+");

    private final String name;
    private final double[] matrix = new double[12];
    private int filled;

    MatrixRows(String name) {
      this.name = name;
    }

    /** Takes a row, and gives the motion that it completes. */
    Optional<RigidMotion> add(String text) {
      Matcher row = ROW.matcher(text);
      if (!row.matches() || Integer.parseInt(row.group(1)) != filled / 4 + 1) {
        throw new IllegalArgumentException("'" + name + text + "' is not the next row of a matrix");
      }
      for (Matcher number = DECIMAL.matcher(row.group(2)); number.find(); ) {
        matrix[filled++] = Double.parseDouble(number.group());
      }
      filled %= matrix.length;
      return filled == 0 ? Optional.of(new RigidMotion(matrix.clone())) : Optional.empty();
    }

    void checkEnd() {
      if (filled > 0) {
        throw new IllegalArgumentException("the last " + name + " matrix lacks a row");
      }
    }
  }

  private static Map<String, List<Part>> fromPdb(List<String> remarks) {
    Map<String, List<Part>> assemblies = new LinkedHashMap<>();
    List<Part> parts = new ArrayList<>();
    Part part = new Part(new ArrayList<>(), null, new ArrayList<>());
    MatrixRows rows = new MatrixRows("BIOMT");
    for (String remark : remarks) {
      String value = remark.substring(remark.indexOf(':') + 1);
      if (remark.startsWith("BIOMOLECULE:")) {
        parts = new ArrayList<>();
        for (String id : words(value)) {
          assemblies.put(id, parts);
        }
      } else if (remark.startsWith("APPLY THE FOLLOWING TO CHAINS:")) {
        part = new Part(new ArrayList<>(words(value)), null, new ArrayList<>());
        parts.add(part);
      } else if (remark.startsWith("AND CHAINS:")) {
        part.chains().addAll(words(value));
      } else if (remark.startsWith("BIOMT")) {
        rows.add(remark.substring("BIOMT".length())).ifPresent(part.motions()::add);
      }
    }
    rows.checkEnd();
    return assemblies;
  }

  private static Map<String, List<Part>> fromCif(Block block) {
    Map<String, RigidMotion> operators = new HashMap<>();
    Category list = block.getCategory("pdbx_struct_oper_list");
    for (int row = 0; row < list.getRowCount(); row++) {
      operators.put(cell(list, "id", row), operator(list, row));
    }
    Map<String, String> polymers = new HashMap<>();
    Map<String, Set<ResidueId>> residues = new HashMap<>();
    readLabels(block.getCategory("atom_site"), polymers, residues);
    Map<String, List<Part>> assemblies = new LinkedHashMap<>();
    Category rules = block.getCategory("pdbx_struct_assembly_gen");
    for (int row = 0; row < rules.getRowCount(); row++) {
      List<String> labels = words(cell(rules, "asym_id_list", row));
      assemblies
          .computeIfAbsent(cell(rules, "assembly_id", row), id -> new ArrayList<>())
          .add(
              new Part(
                  labels.stream().filter(polymers::containsKey).map(polymers::get).toList(),
                  labels.stream()
                      .flatMap(label -> residues.getOrDefault(label, Set.of()).stream())
                      .collect(Collectors.toSet()),
                  motions(cell(rules, "oper_expression", row), operators)));
    }
    return assemblies;
  }

  private static RigidMotion operator(Category list, int row) {
    double[] matrix = new double[12];
    for (int i = 0; i < matrix.length; i++) {
      String column =
          i % 4 == 3
              ? "vector[" + (i / 4 + 1) + "]"
              : "matrix[" + (i / 4 + 1) + "][" + (i % 4 + 1) + "]";
      // As text, ciftools would round a binary file's values to three decimals.
      matrix[i] =
          list.getColumn(column).getArray() instanceof double[] values
              ? values[row]
              : Double.parseDouble(cell(list, column, row));
    }
    return new RigidMotion(matrix);
  }

  /**
   * Finds each label's residues as the author names them, and each polymer's chain. A ligand has a
   * label too, but no place in a sequence.
   */
  private static void readLabels(
      Category atoms, Map<String, String> polymers, Map<String, Set<ResidueId>> residues) {
    String chains = atoms.getColumn("auth_asym_id").isDefined() ? "auth_asym_id" : "label_asym_id";
    for (int row = 0; row < atoms.getRowCount(); row++) {
      String label = cell(atoms, "label_asym_id", row);
      String chain = cell(atoms, chains, row);
      if (has(atoms, "label_seq_id", row)) {
        polymers.putIfAbsent(label, chain);
      }
      String numbers = has(atoms, "auth_seq_id", row) ? "auth_seq_id" : "label_seq_id";
      int number = has(atoms, numbers, row) ? Integer.parseInt(cell(atoms, numbers, row)) : 0;
      String code =
          has(atoms, "pdbx_PDB_ins_code", row) ? cell(atoms, "pdbx_PDB_ins_code", row) : "";
      residues
          .computeIfAbsent(label, unused -> new HashSet<>())
          .add(new ResidueId(chain, number, (code + " ").charAt(0)));
    }
  }

  private static boolean has(Category category, String name, int row) {
    Column<?> column = category.getColumn(name);
    return column.isDefined() && column.getValueKind(row) == ValueKind.PRESENT;
  }

  /** {@code (1,2)(3-5)} is each of 3 to 5 followed by each of 1 and 2, by the PDBx dictionary. */
  private static List<RigidMotion> motions(String expression, Map<String, RigidMotion> operators) {
    List<RigidMotion> motions = List.of(RigidMotion.IDENTITY);
    for (String factor :
        BRACKET.splitAsStream(expression).filter(text -> !text.isBlank()).toList()) {
      List<RigidMotion> product = new ArrayList<>();
      for (String word : words(factor)) {
        for (String id : expanded(word)) {
          RigidMotion operator = operators.get(id);
          if (operator == null || product.size() > Structures.MAX_CHAINS) {
            throw new IllegalArgumentException(
                operator == null ? "there is no operator " + id : "too many copies");
          }
          motions.forEach(later -> product.add(operator.then(later)));
        }
      }
      motions = product;
    }
    return motions;
  }

  private static List<String> expanded(String word) {
    Matcher range = RANGE.matcher(word);
    return range.matches()
        ? IntStream.rangeClosed(Integer.parseInt(range.group(1)), Integer.parseInt(range.group(2)))
            .mapToObj(Integer::toString)
            .toList()
        : List.of(word);
  }

  private static String cell(Category category, String column, int row) {
    return category.getColumn(column).getStringData(row);
  }

  private static List<String> words(String text) {
    return COMMA.splitAsStream(text).filter(word -> !word.isEmpty()).toList();
  }
}
