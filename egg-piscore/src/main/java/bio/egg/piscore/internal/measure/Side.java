package bio.egg.piscore.internal.measure;

import bio.egg.structure.Structure;
import java.util.List;
import java.util.stream.IntStream;

/** One or more chains of a structure, taken as one molecule. */
final class Side {
  final List<String> names;
  final int[] atoms;
  final int[] residues;

  Side(Structure structure, int... chains) {
    names = IntStream.of(chains).mapToObj(structure::chainName).toList();
    atoms =
        IntStream.of(chains)
            .sorted()
            .flatMap(c -> IntStream.range(structure.chainAtomStart(c), structure.chainAtomEnd(c)))
            .toArray();
    residues =
        IntStream.of(chains)
            .sorted()
            .flatMap(c -> IntStream.range(structure.residueStart(c), structure.residueEnd(c)))
            .toArray();
  }
}
