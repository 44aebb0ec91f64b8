package bio.egg.biojava;

import bio.egg.structure.RawAtom;
import bio.egg.structure.ResidueId;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.Structures;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.biojava.nbio.structure.Atom;
import org.biojava.nbio.structure.Chain;
import org.biojava.nbio.structure.Group;
import org.biojava.nbio.structure.ResidueNumber;
import org.jspecify.annotations.Nullable;

/**
 * Converts BioJava's structures, by the rules for files: all heavy atoms but water are kept, in
 * their first conformer and with their B-factors. It looks up no chemical component, so it needs no
 * network.
 */
public final class BioJava {
  private BioJava() {}

  /** Converts the first model. */
  public static Structure toStructure(org.biojava.nbio.structure.Structure source)
      throws StructureException {
    return toStructure(source, 0);
  }

  /** Converts a model, counted from 0 as in BioJava. */
  public static Structure toStructure(org.biojava.nbio.structure.Structure source, int model)
      throws StructureException {
    List<RawAtom> atoms = new ArrayList<>();
    for (Chain chain : source.nrModels() == 0 ? List.<Chain>of() : source.getChains(model)) {
      String name =
          Objects.requireNonNullElse(
              chain.getName(), Objects.requireNonNullElse(chain.getId(), ""));
      List<Group> groups = chain.getAtomGroups();
      for (int index = 0; index < groups.size(); index++) {
        Group group = groups.get(index);
        ResidueId id = id(name, group.getResidueNumber(), index);
        for (Atom atom : group.getAtoms()) {
          atoms.add(
              new RawAtom(
                  id,
                  group.getPDBName(),
                  atom.getName(),
                  atom.getElement() == null ? "" : atom.getElement().name(),
                  group.isHetAtomInFile(),
                  atom.getX(),
                  atom.getY(),
                  atom.getZ(),
                  atom.getTempFactor()));
        }
      }
    }
    return Structures.of(atoms, "BioJava's structure");
  }

  /** A residue that was built without a number gets its place in the chain. */
  private static ResidueId id(String chain, @Nullable ResidueNumber number, int index) {
    return number == null
        ? new ResidueId(chain, index + 1, ' ')
        : new ResidueId(
            chain, number.getSeqNum(), Objects.requireNonNullElse(number.getInsCode(), ' '));
  }
}
