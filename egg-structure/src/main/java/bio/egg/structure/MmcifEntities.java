package bio.egg.structure;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The tables of mmCIF that say what each chain is. Viewers find no polymer without them. */
final class MmcifEntities {
  /** Chains with one sequence are one entity, and so are ligands of one name. */
  private record Entity(WrittenChain.Type type, List<String> residues) {
    String polymerType() {
      if (type == WrittenChain.Type.PROTEIN) {
        return "polypeptide(L)";
      }
      boolean dna =
          residues.stream().anyMatch(name -> name.startsWith("D") || name.startsWith("T"));
      return dna ? "polydeoxyribonucleotide" : "polyribonucleotide";
    }
  }

  private final List<WrittenChain> chains;
  private final Map<Entity, Integer> ids = new LinkedHashMap<>();
  private final int[] idOfChain;

  MmcifEntities(List<WrittenChain> chains) {
    this.chains = chains;
    idOfChain = new int[chains.size()];
    for (int i = 0; i < idOfChain.length; i++) {
      WrittenChain chain = chains.get(i);
      Entity entity =
          new Entity(chain.type(), chain.residues().stream().map(OtherResidue::name).toList());
      ids.putIfAbsent(entity, ids.size() + 1);
      idOfChain[i] = Objects.requireNonNull(ids.get(entity));
    }
  }

  int id(int chain) {
    return idOfChain[chain];
  }

  String tables() throws IOException {
    StringBuilder entities = loop("entity", "id type");
    StringBuilder polymers = loop("entity_poly", "entity_id type");
    StringBuilder sequences = loop("entity_poly_seq", "entity_id num mon_id");
    int id = 0;
    for (Entity entity : ids.keySet()) {
      id++;
      if (entity.type == WrittenChain.Type.LIGAND) {
        entities.append(id + " non-polymer\n");
        continue;
      }
      entities.append(id + " polymer\n");
      polymers.append(id + " " + entity.polymerType() + "\n");
      for (int i = 0; i < entity.residues.size(); i++) {
        sequences.append(
            id + " " + (i + 1) + " " + StructureWriter.quoted(entity.residues.get(i)) + "\n");
      }
    }
    StringBuilder asyms = loop("struct_asym", "id entity_id");
    for (int i = 0; i < idOfChain.length; i++) {
      asyms.append(StructureWriter.quoted(chains.get(i).label()) + " " + idOfChain[i] + "\n");
    }
    return entities.append(polymers).append(sequences).append(asyms).toString();
  }

  private static StringBuilder loop(String category, String columns) {
    return new StringBuilder(StructureWriter.loop(category, columns));
  }
}
