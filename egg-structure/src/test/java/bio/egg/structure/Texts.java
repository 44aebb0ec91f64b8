package bio.egg.structure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Small structure files as strings, and ways to change them. */
final class Texts {
  /** PQITLW, the first six residues of both chains of the protease. */
  static final Structure SMALL =
      Structure.builder()
          .chain("A")
          .copyResidues(Examples.protease(), 0, 6)
          .chain("B")
          .copyResidues(Examples.protease(), 99, 105)
          .build();

  private Texts() {}

  static String write(Structure structure, StructureFormat format) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    format.write(structure, out);
    return out.toString(UTF_8);
  }

  static Structure read(String text) throws StructureException {
    return read(text.getBytes(UTF_8));
  }

  static Structure read(byte[] bytes) throws StructureException {
    return Structures.read(new ByteArrayInputStream(bytes), "model");
  }

  static String editAtoms(String text, UnaryOperator<String> edit) {
    return text.lines()
        .map(line -> line.startsWith("ATOM") ? edit.apply(line) : line)
        .collect(Collectors.joining("\n", "", "\n"));
  }

  static String put(String line, int column, String text) {
    return line.substring(0, column) + text + line.substring(column + text.length());
  }

  static void assertRefused(String text, String status, String message) {
    assertThatExceptionOfType(StructureException.class)
        .isThrownBy(() -> read(text))
        .matches(e -> e.status().toString().equals(status), status)
        .withMessageContaining(message);
  }

  /**
   * The ATOM records of some residues, under one chain id and numbered in a row from {@code first}.
   */
  static String atoms(Structure source, int start, int end, char chain, int first)
      throws IOException {
    StructureBuilder builder = Structure.builder().chain("A");
    for (int r = start; r < end; r++) {
      builder.residue(source.aminoAcid(r), first + r - start);
      for (int atom = source.atomStart(r); atom < source.atomEnd(r); atom++) {
        if (!source.isTerminalOxygen(atom)) {
          builder.atom(source.slot(atom), source.x(atom), source.y(atom), source.z(atom));
        }
      }
    }
    return editAtoms(
        write(builder.build(), StructureFormat.PDB).replaceAll("(?s)TER.*", ""),
        line -> put(line, 21, "" + chain));
  }

  static List<String> outcomes(String text) throws StructureException {
    return outcomes(text.getBytes(UTF_8));
  }

  /** For each model its chains, as in "A B", or its status. */
  static List<String> outcomes(byte[] bytes) throws StructureException {
    List<String> outcomes = new ArrayList<>();
    Structures.readEach(
        new ByteArrayInputStream(bytes),
        "model",
        new Structures.ModelAction() {
          @Override
          public void accept(Structure model) {
            outcomes.add(String.join(" ", model.chainNames()));
          }

          @Override
          public void reject(StructureException fault) {
            outcomes.add(fault.status().toString());
          }
        });
    return outcomes;
  }
}
