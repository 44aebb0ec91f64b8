import bio.egg.structure.Element;
import bio.egg.structure.NeighborSearch;
import bio.egg.structure.Structure;
import bio.egg.structure.Structures;
import bio.egg.structure.internal.surface.AccessibleArea;
import bio.egg.structure.internal.surface.AtomAreas;
import java.nio.file.Path;

/**
 * For decoy_quality.py: prints each file's number of chains, the area that they bury, and their
 * clashes: atoms of different chains within 3.2 A, or 2.6 A if neither is a carbon.
 */
public class ClashesAndArea {
  public static void main(String[] args) throws Exception {
    for (String file : args) {
      Structure structure = Structures.read(Path.of(file));
      AtomAreas areas = AccessibleArea.standard().measure(structure);
      double buried = 0;
      for (int atom = 0; atom < structure.atomCount(); atom++) {
        buried += areas.alone(atom) - areas.inComplex(atom);
      }
      int[] clashes = {0};
      NeighborSearch.of(structure, 3.2)
          .forEachPair(
              (i, j, squared) -> {
                boolean carbon =
                    structure.element(i) == Element.C || structure.element(j) == Element.C;
                boolean apart = structure.chainOfAtom(i) != structure.chainOfAtom(j);
                clashes[0] += apart && (carbon || squared < 2.6 * 2.6) ? 1 : 0;
              });
      System.out.println(structure.chainCount() + "\t" + buried + "\t" + clashes[0]);
    }
  }
}
