package bio.egg.assess.internal.jobs;

import bio.egg.assess.ResidueEstimate;
import bio.egg.assess.batch.Input;
import bio.egg.core.internal.io.AtomicFiles;
import bio.egg.structure.InputException;
import bio.egg.structure.ModelCif;
import bio.egg.structure.Status;
import bio.egg.structure.StructureFormat;
import bio.egg.structure.compare.Score;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntToDoubleFunction;

/**
 * Writes models back with each residue's expected lDDT, from 0 to 100, as its B-factor.
 *
 * <p>The folder mirrors the inputs' folders below the one that they share, and {@code a.pdb}
 * becomes {@code a.pdb.egg.cif}, so no two inputs get one name.
 */
public final class Annotations implements ScoreJob.Action {
  private final Map<String, Path> targets = new HashMap<>();
  private final Set<Path> sources = new HashSet<>();
  private final StructureFormat format;

  /** Plans the files for these inputs. */
  public Annotations(Path folder, StructureFormat format, List<Input> inputs) throws IOException {
    this.format = format;
    List<Path> places =
        inputs.stream()
            .map(
                input ->
                    Path.of(input.name().equals("-") ? "stdin" : input.name())
                        .toAbsolutePath()
                        .normalize())
            .toList();
    int shared =
        places.stream().mapToInt(place -> sharedFolders(places.get(0), place)).min().orElse(0);
    for (int i = 0; i < inputs.size(); i++) {
      Path place = places.get(i);
      Path file = inputs.get(i).file();
      if (Files.isRegularFile(file)) {
        sources.add(file.toRealPath());
      }
      if (place.getNameCount() > shared) {
        targets.put(
            inputs.get(i).name(), folder.resolve(place.subpath(shared, place.getNameCount())));
      }
    }
  }

  private static int sharedFolders(Path first, Path second) {
    int count = 0;
    while (count + 1 < Math.min(first.getNameCount(), second.getNameCount())
        && first.getName(count).equals(second.getName(count))) {
      count++;
    }
    return count;
  }

  @Override
  public void accept(ScoredModel model) throws IOException {
    Path base =
        Objects.requireNonNull(targets.get(model.prediction().name()), "not one of the inputs");
    Path target =
        base.resolveSibling(
            base.getFileName()
                + ".egg"
                + (model.number() == 1 ? "" : model.number())
                + (format == StructureFormat.PDB ? ".pdb" : ".cif"));
    if (Files.exists(target) && sources.contains(target.toRealPath())) {
      throw new InputException(
          Status.WOULD_OVERWRITE, "its annotated copy " + target + " is an input");
    }
    AtomicFiles.write(target, out -> write(model, format, out));
  }

  /** Writes one model, with ModelCIF's quality tables in mmCIF, and leaves the stream open. */
  public static void write(ScoredModel model, StructureFormat format, OutputStream out)
      throws IOException {
    List<ResidueEstimate> residues = model.assessment().residues();
    if (residues.isEmpty()) {
      throw new IllegalArgumentException("the network gives no estimates for residues");
    }
    IntToDoubleFunction lddt = residue -> 100 * residues.get(residue).lddt();
    if (format == StructureFormat.PDB) {
      format.write(model.structure(), lddt, out);
      return;
    }
    Map<String, Double> scores = new LinkedHashMap<>();
    for (Score score : Score.values()) {
      model
          .assessment()
          .estimate(score)
          .ifPresent(estimate -> scores.put(score.column(), estimate.value()));
    }
    ModelCif.write(model.structure(), scores, lddt, out);
  }
}
