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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.rcsb.cif.CifIO;
import org.rcsb.cif.model.Block;
import org.rcsb.cif.model.Category;
import org.rcsb.cif.model.ValueKind;

/** Reads what a file says of its assemblies. Faults are unchecked, and have a message for users. */
final class AssemblyRecords {
  private static final Pattern BIOMT =
      Pattern.compile("BIOMT([123])\\s+\\d+((?:\\s*-?\\d+\\.\\d+){4})");
  private static final Pattern DECIMAL = Pattern.compile("-?\\d+\\.\\d+");
  private static final Pattern RANGE = Pattern.compile("(\\d{1,4})-(\\d{1,4})");
  private static final Pattern COMMA = Pattern.compile("[,\\s\\h]+");
  private static final Pattern BRACKET = Pattern.compile("[()]");

  private AssemblyRecords() {}

  /** The parts of each assembly, by id. */
  static Map<String, List<Part>> read(Path file) throws IOException {
    byte[] bytes;
    try (InputStream in = Compression.open(file)) {
      bytes = in.readNBytes(Structures.MAX_BINARY_BYTES + 1);
    }
    if (bytes.length > Structures.MAX_BINARY_BYTES) {
      throw new StructureException(
          Status.TOO_LARGE, file + ": assemblies are read from files of up to 128 MB");
    }
    String text = new String(bytes, StandardCharsets.UTF_8);
    return text.contains("_pdbx_struct_assembly_gen")
        ? fromCif(CifIO.readFromInputStream(new ByteArrayInputStream(bytes)).getBlocks().get(0))
        : fromPdb(
            text.lines()
                .filter(line -> line.startsWith("REMARK 350"))
                .map(line -> line.substring(10, Math.min(72, line.length())).strip())
                .toList());
  }

  private static Map<String, List<Part>> fromPdb(List<String> remarks) {
    Map<String, List<Part>> assemblies = new LinkedHashMap<>();
    List<Part> parts = new ArrayList<>();
    Part part = new Part(new ArrayList<>(), new ArrayList<>());
    double[] matrix = new double[12];
    int filled = 0;
    for (String remark : remarks) {
      String value = remark.substring(remark.indexOf(':') + 1);
      if (remark.startsWith("BIOMOLECULE:")) {
        parts = new ArrayList<>();
        for (String id : words(value)) {
          assemblies.put(id, parts);
        }
      } else if (remark.startsWith("APPLY THE FOLLOWING TO CHAINS:")) {
        part = new Part(new ArrayList<>(words(value)), new ArrayList<>());
        parts.add(part);
      } else if (remark.startsWith("AND CHAINS:")) {
        part.chains().addAll(words(value));
      } else if (remark.startsWith("BIOMT")) {
        Matcher row = BIOMT.matcher(remark);
        if (!row.matches() || Integer.parseInt(row.group(1)) != filled / 4 + 1) {
          throw new IllegalArgumentException("'" + remark + "' is not the next row of a matrix");
        }
        for (Matcher number = DECIMAL.matcher(row.group(2)); number.find(); ) {
          matrix[filled++] = Double.parseDouble(number.group());
        }
        if (filled == matrix.length) {
          part.motions().add(new RigidMotion(matrix.clone()));
          filled = 0;
        }
      }
    }
    if (filled > 0) {
      throw new IllegalArgumentException("the last BIOMT matrix lacks a row");
    }
    return assemblies;
  }

  private static Map<String, List<Part>> fromCif(Block block) {
    Map<String, RigidMotion> operators = new HashMap<>();
    Category list = block.getCategory("pdbx_struct_oper_list");
    for (int row = 0; row < list.getRowCount(); row++) {
      double[] matrix = new double[12];
      for (int i = 0; i < matrix.length; i++) {
        String column =
            i % 4 == 3
                ? "vector[" + (i / 4 + 1) + "]"
                : "matrix[" + (i / 4 + 1) + "][" + (i % 4 + 1) + "]";
        matrix[i] = Double.parseDouble(cell(list, column, row));
      }
      operators.put(cell(list, "id", row), new RigidMotion(matrix));
    }
    Map<String, String> chains = polymerChains(block.getCategory("atom_site"));
    Map<String, List<Part>> assemblies = new LinkedHashMap<>();
    Category rules = block.getCategory("pdbx_struct_assembly_gen");
    for (int row = 0; row < rules.getRowCount(); row++) {
      List<String> listed =
          words(cell(rules, "asym_id_list", row)).stream()
              .filter(chains::containsKey)
              .map(chains::get)
              .toList();
      assemblies
          .computeIfAbsent(cell(rules, "assembly_id", row), id -> new ArrayList<>())
          .add(new Part(listed, motions(cell(rules, "oper_expression", row), operators)));
    }
    return assemblies;
  }

  /**
   * The author's name of each polymer's label. A ligand has a label too, but no sequence number.
   */
  private static Map<String, String> polymerChains(Category atoms) {
    Map<String, String> chains = new HashMap<>();
    String name = atoms.getColumn("auth_asym_id").isDefined() ? "auth_asym_id" : "label_asym_id";
    for (int row = 0; row < atoms.getRowCount(); row++) {
      if (atoms.getColumn("label_seq_id").getValueKind(row) == ValueKind.PRESENT) {
        chains.putIfAbsent(cell(atoms, "label_asym_id", row), cell(atoms, name, row));
      }
    }
    return chains;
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
