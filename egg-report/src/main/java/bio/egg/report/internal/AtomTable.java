package bio.egg.report.internal;

import bio.egg.structure.OtherResidue;
import bio.egg.structure.ResidueId;
import bio.egg.structure.Structure;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * All atoms of a model, as {@code molecule.js} reads them: the protein residues in their order,
 * then {@link Structure#others()}. The extra atoms of a modified amino acid count as a ligand.
 */
final class AtomTable {
  /** What all residues with the same name and atoms share. */
  record Type(String name, String kind, List<String> atoms, List<String> elements) {}

  private final Map<String, Integer> chains = new LinkedHashMap<>();
  private final Map<Type, Integer> types = new LinkedHashMap<>();
  private final ArrayNode residues;
  private final ArrayNode steps;
  private final long[] hundredths = new long[3];

  private AtomTable(ObjectNode details) {
    residues = details.putArray("residues");
    steps = details.putArray("steps");
  }

  /** Writes the atoms, and returns the names of all chains in their order on the page. */
  static List<String> write(Structure structure, ObjectNode details) {
    AtomTable table = new AtomTable(details);
    for (int residue = 0; residue < structure.residueCount(); residue++) {
      int[] atoms =
          IntStream.range(structure.atomStart(residue), structure.atomEnd(residue)).toArray();
      table.add(
          structure.residueId(residue),
          new Type(
              structure.aminoAcid(residue).code(),
              "protein",
              IntStream.of(atoms).mapToObj(structure::atomName).toList(),
              IntStream.of(atoms).mapToObj(atom -> structure.element(atom).name()).toList()),
          structure.coordinates(atoms));
    }
    structure.others().forEach(table::add);
    List<String> chains = List.copyOf(table.chains.keySet());
    details.putPOJO("chains", chains).putPOJO("types", List.copyOf(table.types.keySet()));
    return chains;
  }

  private void add(OtherResidue other) {
    add(
        other.id(),
        new Type(
            other.name(),
            other.kind().isNucleotide() ? "nucleotide" : "ligand",
            other.atoms().stream().map(OtherResidue.Atom::name).toList(),
            other.atoms().stream().map(OtherResidue.Atom::element).toList()),
        OtherResidue.coordinates(List.of(other)));
  }

  /** An atom is written as its step from the one before, which is short and so packs well. */
  private void add(ResidueId id, Type type, float[] xyz) {
    residues
        .addArray()
        .add(chains.computeIfAbsent(id.chain(), unused -> chains.size()))
        .add(id.number())
        .add(String.valueOf(id.insertionCode()).strip())
        .add(types.computeIfAbsent(type, unused -> types.size()));
    for (int i = 0; i < xyz.length; i++) {
      long rounded = Math.round(100.0 * xyz[i]);
      steps.add(rounded - hundredths[i % 3]);
      hundredths[i % 3] = rounded;
    }
  }
}
