package bio.egg.graph.feature.paper;

import bio.egg.structure.internal.secondary.Psipred;
import bio.egg.structure.internal.sequence.SequenceLibrary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The resource that the block {@code psipred} needs. */
public record PsipredFiles(SequenceLibrary<Psipred> library) {
  /** Reads predictions from files and folders. */
  public static PsipredFiles read(List<Path> paths) throws IOException {
    return new PsipredFiles(Psipred.readAll(paths));
  }
}
