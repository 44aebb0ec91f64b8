package bio.egg.assess.internal.network;

import bio.egg.core.internal.io.ModelFile;
import bio.egg.core.internal.tensor.Array;
import bio.egg.graph.feature.Features;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Puts a list of members into one file, and takes them out. The first one's arrays have no prefix,
 * and the others' have {@code partner.N.}. A fitted table is stored again only where it differs
 * from the earlier members'.
 */
public final class Members {
  /** The kind of a model's file. */
  public static final String KIND = "network";

  private static final String TABLES = "features.";
  private static final List<String> OWN_ARRAYS = List.of("scaling.", "backbone.", "energy.");

  private Members() {}

  private static String prefix(int member) {
    return member == 0 ? "" : "partner." + member + ".";
  }

  private static String key(int member) {
    return member == 0 ? "description" : prefix(member);
  }

  /** Returns the file of these members. */
  public static ModelFile pack(List<Member> members) {
    Map<String, String> metadata = new HashMap<>();
    Map<String, Array> arrays = new HashMap<>();
    Map<String, Array> tables = new HashMap<>();
    for (int i = 0; i < members.size(); i++) {
      String prefix = prefix(i);
      Member member = members.get(i);
      metadata.put(key(i), member.json());
      member.arrays().arrays().forEach((name, array) -> arrays.put(prefix + name, array));
      member
          .features()
          .tables()
          .forEach(
              (name, table) -> {
                if (!table.equals(tables.put(name, table))) {
                  arrays.put(prefix + TABLES + name, table);
                }
              });
    }
    return new ModelFile(KIND, metadata, arrays);
  }

  /** Returns a file's members, of which there is at least one. */
  public static List<Member> unpack(ModelFile file) {
    List<Member> members = new ArrayList<>();
    Map<String, Array> tables = new HashMap<>();
    Map<Features.Schema, Features> built = new HashMap<>();
    for (int i = 0; i == 0 || file.metadata().containsKey(key(i)); i++) {
      Map<String, Array> newTables = file.arraysUnder(prefix(i) + TABLES);
      if (newTables.keySet().stream().anyMatch(tables::containsKey)) {
        built.clear();
      }
      tables.putAll(newTables);
      Map<String, Array> arrays = new HashMap<>();
      for (String part : OWN_ARRAYS) {
        file.arraysUnder(prefix(i) + part).forEach((name, array) -> arrays.put(part + name, array));
      }
      Function<Features.Schema, Features> build =
          schema -> Features.of(schema).withTables(new ModelFile(KIND, Map.of(), tables), "");
      members.add(
          new Member(file.text(key(i)), schema -> built.computeIfAbsent(schema, build), arrays));
    }
    return List.copyOf(members);
  }
}
