package bio.egg.piscore;

import bio.egg.core.Engine;
import bio.egg.piscore.features.Interfaces;
import bio.egg.piscore.features.Thresholds;
import bio.egg.structure.Sides;
import bio.egg.structure.Structure;
import java.util.List;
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
  private final Interfaces interfaces;
  private final Engine engine;

  /** A scorer with any model, thresholds, alignments and engine. The caller closes the engine. */
  public PiScorer(PiModel model, Interfaces interfaces, Engine engine) {
    this.model = model;
    this.interfaces = interfaces;
    this.engine = engine;
  }

  /** The bundled default model, on every pair of chains that touch. */
  public static PiScorer load() {
    return new PiScorer(
        PiModel.bundled("default"), new Interfaces(Thresholds.ANY_CONTACT), Engine.java(1));
  }

  /** How it finds and measures interfaces. */
  public Interfaces interfaces() {
    return interfaces;
  }

  /** A score for each interface between two chains, in the order of the chains. */
  public List<PiScore> score(Structure structure) {
    return interfaces.of(structure).stream().map(contact -> model.score(engine, contact)).toList();
  }

  /**
   * The score of two sides, if they have an interface.
   *
   * @throws IllegalArgumentException if the structure lacks one of the chains
   */
  public Optional<PiScore> score(Structure structure, Sides sides) {
    return interfaces.between(structure, sides).map(contact -> model.score(engine, contact));
  }
}
