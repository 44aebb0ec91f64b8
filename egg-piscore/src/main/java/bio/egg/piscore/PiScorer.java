package bio.egg.piscore;

import bio.egg.core.Engine;
import bio.egg.piscore.features.Interface;
import bio.egg.piscore.features.Thresholds;
import bio.egg.piscore.internal.measure.Conservation;
import bio.egg.piscore.internal.measure.Interfaces;
import bio.egg.piscore.internal.measure.MissingAtoms;
import bio.egg.piscore.internal.svm.PiModel;
import bio.egg.structure.Sides;
import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import bio.egg.structure.UnscorableException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Scores the interfaces of complexes. Immutable, so threads may share it.
 *
 * <pre>{@code
 * List<PiScore> scores = PiScorer.load().score(Structures.read(path));
 * }</pre>
 */
public final class PiScorer {
  private final PiModel model;
  private final Thresholds thresholds;
  private final Conservation conservation;
  private final Engine engine;

  private PiScorer(PiModel model, Thresholds thresholds, Conservation conservation, Engine engine) {
    this.model = model;
    this.thresholds = thresholds;
    this.conservation = conservation;
    this.engine = engine;
  }

  private static PiScorer of(PiModel model) {
    return new PiScorer(model, Thresholds.ANY_CONTACT, Conservation.NONE, Engine.java(1));
  }

  /** The bundled default model, on every pair of chains that are in contact. */
  public static PiScorer load() {
    return bundled("default");
  }

  /** As {@link #load()}, with a model file from {@code egg study}. */
  public static PiScorer load(Path modelFile) throws IOException {
    return of(PiModel.read(modelFile));
  }

  /**
   * As {@link #load()}, with the bundled model {@code default}, or the paper's {@code A} or {@code
   * B}.
   */
  public static PiScorer bundled(String name) {
    return of(PiModel.bundled(name.toLowerCase(Locale.ROOT)));
  }

  /** The same, for the interfaces that pass other thresholds. */
  public PiScorer withThresholds(Thresholds other) {
    return new PiScorer(model, other, conservation, engine);
  }

  /** The same, with conservation from A3M, FASTA or Stockholm files, or folders of them. */
  public PiScorer withAlignments(List<Path> paths) throws IOException {
    return new PiScorer(model, thresholds, Conservation.read(paths), engine);
  }

  /**
   * The same on another engine, whose threads share the interfaces of a complex. The caller closes
   * it.
   */
  public PiScorer withEngine(Engine other) {
    return new PiScorer(model, thresholds, conservation, other);
  }

  /**
   * A score for each interface between two chains, in the order of the chains. Side chains are
   * first built for a bare backbone.
   *
   * @throws UnscorableException if a chain has only CA atoms, or if there are alignments but none
   *     of any of the chains
   */
  public List<PiScore> score(Structure structure) {
    Structure whole = MissingAtoms.restore(structure, structure.chainNames());
    return interfaces(whole).of(whole).stream().map(this::score).toList();
  }

  /**
   * The score of two sides, if they have an interface.
   *
   * @throws UnscorableException also if the structure lacks one of the chains
   */
  public Optional<PiScore> score(Structure structure, Sides sides) {
    Structure whole = MissingAtoms.restore(structure, sides.chains());
    return interfaces(whole).between(whole, sides).map(this::score);
  }

  private PiScore score(Interface contact) {
    PiModel.Verdict verdict = model.score(engine, contact.features());
    return new PiScore(contact, verdict.value(), verdict.probability());
  }

  private Interfaces interfaces(Structure structure) {
    if (conservation.misses(structure)) {
      throw new UnscorableException(
          Status.NO_ALIGNMENT,
          "none of the alignments starts with the sequence of one of its chains");
    }
    // With no interface residues, a third of the features have no value to be judged by.
    return new Interfaces(
        new Thresholds(
            thresholds.contactDistance(),
            Math.max(1, thresholds.minResidues()),
            thresholds.minLength()),
        conservation,
        engine);
  }
}
