package bio.egg.structure;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A protein chain whose residues are still arriving. */
final class ChainDraft {
  final List<FileResidue> residues = new ArrayList<>();

  /** Made only once the numbers stop rising, as they seldom do. */
  private @Nullable Map<Long, FileResidue> byPosition;

  FileResidue last() {
    return residues.get(residues.size() - 1);
  }

  /** The latest of its residues with this number and insertion code. */
  @Nullable FileResidue at(long position) {
    if (byPosition == null) {
      if (position > last().position()) {
        return null;
      }
      byPosition = new HashMap<>();
      for (FileResidue residue : residues) {
        byPosition.put(residue.position(), residue);
      }
    }
    return byPosition.get(position);
  }

  void add(FileResidue residue) {
    residues.add(residue);
    residue.inChain = true;
    if (byPosition != null) {
      byPosition.put(residue.position(), residue);
    }
  }
}
