package bio.egg.graph.feature.paper;

import bio.egg.structure.internal.sequence.Profile;
import bio.egg.structure.internal.sequence.SequenceLibrary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The resource that the block {@code profile} needs. */
public record Profiles(SequenceLibrary<Profile> library) {
  /** Reads PSSMs and alignments from files and folders. */
  public static Profiles read(List<Path> paths) throws IOException {
    return new Profiles(SequenceLibrary.profiles(paths));
  }
}
