package bio.egg.assess.internal.compare;

import bio.egg.assess.batch.Input;
import bio.egg.structure.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Tells which target a model is of, by its name. */
public interface Targets {
  /**
   * The target of the model with this name.
   *
   * @throws InputException if there is none, or no telling which
   */
  Target of(String model) throws InputException;

  /** Every target. */
  List<Target> all();

  /** One target for all models, named after its file. */
  static Targets single(Path reference) {
    Target target = new Target(Input.stem(reference), reference);
    return new Targets() {
      @Override
      public Target of(String model) {
        return target;
      }

      @Override
      public List<Target> all() {
        return List.of(target);
      }
    };
  }

  /** The targets of a folder of references, or of a table of models and references. */
  static Targets read(Path source) throws IOException {
    return Files.isDirectory(source) ? new TargetFolder(source) : new TargetTable(source);
  }
}
