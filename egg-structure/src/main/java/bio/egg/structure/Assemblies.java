package bio.egg.structure;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Builds the biological assemblies that a file describes, from its first model. */
public final class Assemblies {
  /** Chains, and the motions that each put one copy of them into the assembly. */
  record Part(List<String> chains, List<RigidMotion> motions) {}

  private Assemblies() {}

  /**
   * Reads an assembly, by REMARK 350 or by pdbx_struct_assembly_gen. A chain's first copy keeps its
   * name, and the next ones are {@code A-2}, {@code A-3} and so on.
   *
   * @param id as in the file, where the first is usually 1
   */
  public static Structure read(Path file, String id) throws StructureException {
    Structure unit = Structures.read(file);
    try {
      Map<String, List<Part>> assemblies = AssemblyRecords.read(file);
      List<Part> parts = assemblies.get(id);
      if (parts == null) {
        throw new StructureException(
            Status.NO_ASSEMBLY,
            file
                + (assemblies.isEmpty()
                    ? ": it describes no assembly"
                    : ": no assembly " + id + ", only " + assemblies.keySet()));
      }
      return build(file, unit, parts);
    } catch (StructureException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      StructureException fault =
          new StructureException(
              Status.MALFORMED, file + ": its assemblies cannot be read: " + e.getMessage());
      fault.initCause(e);
      throw fault;
    }
  }

  private static Structure build(Path file, Structure unit, List<Part> parts)
      throws StructureException {
    List<Runnable> copies = new ArrayList<>();
    StructureBuilder builder = Structure.builder();
    Set<String> names = new HashSet<>(unit.chainNames());
    int[] counts = new int[unit.chainCount()];
    long atoms = 0;
    long residues = 0;
    for (Part part : parts) {
      int[] chains =
          IntStream.range(0, unit.chainCount())
              .filter(chain -> lists(part, unit.chainName(chain)))
              .toArray();
      for (RigidMotion motion : part.motions()) {
        if (!motion.keepsDistances()) {
          throw new IllegalArgumentException(
              "a matrix is not a rotation, and would deform the chains");
        }
        for (int chain : chains) {
          atoms += unit.chainAtomEnd(chain) - unit.chainAtomStart(chain);
          residues += unit.chainLength(chain);
          if (atoms > Structures.MAX_ATOMS
              || residues > Structures.MAX_RESIDUES
              || copies.size() == Structures.MAX_CHAINS) {
            throw new StructureException(
                Status.TOO_LARGE, file + ": the assembly is past the limits of one model");
          }
          String name = copyName(unit.chainName(chain), ++counts[chain], names);
          copies.add(
              () ->
                  builder
                      .chain(name)
                      .copyResidues(
                          motion.apply(unit.selectChains(chain)), 0, unit.chainLength(chain)));
        }
      }
    }
    if (copies.isEmpty()) {
      throw new StructureException(
          Status.NO_PROTEIN,
          file
              + ": the assembly lists the chains "
              + parts.stream().flatMap(part -> part.chains().stream()).distinct().toList()
              + ", but the protein chains are "
              + unit.chainNames());
    }
    copies.forEach(Runnable::run);
    return builder.build();
  }

  /** The reader names a second chain with the same id {@code A_2}. */
  private static boolean lists(Part part, String chain) {
    return part.chains().contains(chain)
        || part.chains().contains(chain.replaceFirst("_\\d+$", ""));
  }

  private static String copyName(String chain, int copy, Set<String> taken) {
    if (copy == 1) {
      return chain;
    }
    int number = copy;
    while (!taken.add(chain + "-" + number)) {
      number++;
    }
    return chain + "-" + number;
  }
}
