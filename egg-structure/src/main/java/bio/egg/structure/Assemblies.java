package bio.egg.structure;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds the biological assemblies that a file describes, from its first model. */
public final class Assemblies {
  /**
   * Chains, and the motions that each put one copy of them into the assembly.
   *
   * @param ligands those that go with the chains, where the file lists them on their own
   */
  record Part(List<String> chains, @Nullable Set<ResidueId> ligands, List<RigidMotion> motions) {
    /** The reader names a second chain with the same id {@code A_2}. */
    boolean lists(String chain) {
      return chains.contains(chain) || chains.contains(chain.replaceFirst("_\\d+$", ""));
    }

    boolean lists(OtherResidue other) {
      return other.proteinResidue() < 0
          && ((ligands == null || other.kind().isNucleotide())
              ? lists(other.id().chain())
              : ligands.contains(other.id()));
    }
  }

  private Assemblies() {}

  /**
   * Reads an assembly, by REMARK 350 or by pdbx_struct_assembly_gen; failing those, by the
   * operators of MTRIX or struct_ncs_oper that the file has not applied. A chain's first copy keeps
   * its name, and the next ones are {@code A-2}, {@code A-3} and so on.
   *
   * @param id as in the file, where the first is usually 1
   */
  public static Structure read(Path file, String id) throws StructureException {
    Structure unit = Structures.read(file);
    try {
      Map<String, List<Part>> assemblies = AssemblyRecords.read(file, unit);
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
      // Only the plain kind is ours; a library's message would name its classes.
      String cause =
          e.getClass() == IllegalArgumentException.class
              ? e.getMessage()
              : "their tables are damaged or incomplete";
      StructureException fault =
          new StructureException(
              Status.MALFORMED, file + ": its assemblies cannot be read: " + cause);
      fault.initCause(e);
      throw fault;
    }
  }

  private static Structure build(Path file, Structure unit, List<Part> parts)
      throws StructureException {
    checkSize(file, unit, parts);
    StructureBuilder builder = Structure.builder();
    CopyNames names = new CopyNames(unit.allChainNames());
    for (Part part : parts) {
      for (RigidMotion motion : part.motions()) {
        if (!motion.keepsDistances()) {
          throw new IllegalArgumentException(
              "a matrix is not a rotation, and would deform the chains");
        }
        Structure moved = motion.apply(unit);
        Map<String, String> copy = new HashMap<>();
        for (int chain : proteinChains(unit, part)) {
          builder
              .chain(copy.computeIfAbsent(unit.chainName(chain), names::next))
              .copyResidues(moved, unit.residueStart(chain), unit.residueEnd(chain));
        }
        for (OtherResidue other : moved.others()) {
          if (part.lists(other)) {
            builder.chain(copy.computeIfAbsent(other.id().chain(), names::next)).copyResidue(other);
          }
        }
      }
    }
    return builder.build();
  }

  private static int[] proteinChains(Structure unit, Part part) {
    return IntStream.range(0, unit.chainCount())
        .filter(chain -> part.lists(unit.chainName(chain)))
        .toArray();
  }

  private static void checkSize(Path file, Structure unit, List<Part> parts)
      throws StructureException {
    long chains = 0;
    long residues = 0;
    long atoms = 0;
    for (Part part : parts) {
      long copies = part.motions().size();
      for (int chain : proteinChains(unit, part)) {
        chains += copies;
        residues += copies * unit.chainLength(chain);
        atoms += copies * (unit.chainAtomEnd(chain) - unit.chainAtomStart(chain));
      }
      for (OtherResidue other : unit.others()) {
        residues += part.lists(other) ? copies : 0;
        atoms += part.lists(other) ? copies * other.atoms().size() : 0;
      }
    }
    if (atoms > Structures.MAX_ATOMS
        || residues > Structures.MAX_RESIDUES
        || chains > Structures.MAX_CHAINS) {
      throw new StructureException(
          Status.TOO_LARGE, file + ": the assembly is past the limits of one model");
    } else if (chains == 0) {
      throw new StructureException(
          Status.NO_PROTEIN,
          file
              + ": the assembly lists the chains "
              + parts.stream().flatMap(part -> part.chains().stream()).distinct().toList()
              + ", but the protein chains are "
              + unit.chainNames());
    }
  }
}
