package bio.egg.train.internal.decoys;

import bio.egg.assess.batch.Input;
import bio.egg.structure.Sides;
import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.Structures;
import bio.egg.structure.compare.Comparison;
import bio.egg.structure.compare.Reference;
import bio.egg.structure.decoy.CrudeDecoys;
import bio.egg.structure.decoy.Decoy;
import bio.egg.structure.decoy.Decoys;
import bio.egg.structure.decoy.Finishes;
import bio.egg.structure.decoy.GrossErrors;
import bio.egg.structure.decoy.Partners;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Makes, labels and writes the decoys of one native. */
final class TargetMaker {
  private final Settings settings;
  private final DecoyFolder folder;
  private final String name;
  private final Optional<Sides> sides;
  private final Reference whole;
  private final Reference reference;
  private final SplittableRandom seeds;
  private final List<Target.Label> labels = new ArrayList<>();

  /** The file of the reference, unless it is the native's own. */
  private @Nullable String referenceFile;

  TargetMaker(Settings settings, DecoyFolder folder, String name, Structure file) {
    Structure complex = file.proteinOnly();
    this.settings = settings;
    this.folder = folder;
    this.name = name;
    sides = sidesOf(complex);
    whole = Reference.of(complex);
    reference = sides.map(two -> Reference.of(two.merge(complex).structure())).orElse(whole);
    seeds =
        new SplittableRandom(new SplittableRandom(settings.seed()).nextLong() + name.hashCode());
  }

  /** Makes decoys of the native itself. */
  List<Target.Label> fromNative() throws IOException {
    add(reference.structure());
    return labels;
  }

  /**
   * Makes decoys of each model. A model is one file, or several partners that were solved alone.
   */
  List<Target.Label> from(List<List<Path>> models) throws IOException {
    for (List<Path> files : models) {
      List<Structure> parts = new ArrayList<>();
      for (Path file : files) {
        parts.add(Structures.read(file).proteinOnly());
      }
      if (settings.kind() == Kind.SWAPPED) {
        swap(Input.stem(files.get(0)), parts.get(0));
      } else {
        add(merged(parts.size() == 1 ? parts.get(0) : Partners.assembled(parts, whole)));
      }
    }
    return labels;
  }

  private void add(Structure start) throws IOException {
    for (Decoy decoy : decoys(start)) {
      if (sides.isPresent() && referenceFile == null) {
        referenceFile = folder.write(name, "reference", reference.structure());
      }
      Decoy done = finished(decoy);
      Comparison comparison = reference.compare(done.structure());
      labels.add(Target.Label.of(write(done), done.method(), comparison, referenceFile));
    }
  }

  private List<Decoy> decoys(Structure start) throws StructureException {
    long seed = seeds.nextLong();
    return switch (settings.kind()) {
      case DECOY -> several(Decoys.of(start, settings.effort(), seed)::next);
      case CRUDE -> several(CrudeDecoys.of(start, seed)::next);
      case REFINED -> Decoys.refined(start, seed).stream().toList();
      case COPIED -> several(() -> new Decoy("copied", start));
      case MIRRORED -> several(() -> GrossErrors.mirrored(start));
      case ADRIFT -> several(() -> GrossErrors.adrift(start, seeds.nextLong()));
      case MISFOLDED -> several(() -> GrossErrors.misfolded(start, seeds.nextLong()));
      case REARRANGED ->
          several(() -> GrossErrors.rearranged(start, settings.effort(), seeds.nextLong()));
      case SWAPPED -> throw new IllegalStateException("a swap needs a second complex");
    };
  }

  private interface Series {
    Decoy next() throws StructureException;
  }

  private List<Decoy> several(Series series) throws StructureException {
    List<Decoy> decoys = new ArrayList<>();
    while (decoys.size() < settings.count()) {
      decoys.add(series.next());
    }
    return decoys;
  }

  /** Docks the other complex's first side on this one's second. */
  private void swap(String partner, Structure other) throws IOException {
    Structure dimer = sidesOf(other).map(two -> two.merge(other).structure()).orElse(other);
    Partners.Mismatch mismatch =
        Partners.swapped(
            dimer, reference.structure(), settings.count(), settings.effort(), seeds.nextLong());
    String apart = folder.write(name, "apart-" + partner, mismatch.apart());
    Reference truth = Reference.of(mismatch.apart());
    for (Decoy pose : mismatch.poses()) {
      Decoy done = finished(pose);
      labels.add(
          Target.Label.ofSwap(
              write(done),
              done.method(),
              truth.compare(done.structure()).tmScore(),
              apart,
              partner));
    }
  }

  /** Merges a model's chains in the order of the native's, whatever their own names and order. */
  private Structure merged(Structure model) throws StructureException {
    if (sides.isEmpty()) {
      return model;
    }
    Map<String, String> inModel = new HashMap<>();
    whole.compare(model).chainMapping().forEach((own, ofNative) -> inModel.put(ofNative, own));
    if (!inModel.keySet().containsAll(sides.get().chains())) {
      throw new StructureException(
          Status.NO_SUCH_CHAIN, "a model of " + name + " lacks some of the chains " + sides.get());
    }
    return new Sides(
            sides.get().a().stream().map(inModel::get).toList(),
            sides.get().b().stream().map(inModel::get).toList())
        .merge(model)
        .structure();
  }

  private Optional<Sides> sidesOf(Structure structure) {
    return settings.chains().isEmpty()
        ? Optional.empty()
        : Optional.of(Sides.Rule.parse(settings.chains()).of(structure));
  }

  private Decoy finished(Decoy decoy) throws StructureException {
    return settings.finishes() ? Finishes.vary(decoy, seeds.nextLong()) : decoy;
  }

  private String write(Decoy decoy) throws IOException {
    return folder.write(name, String.valueOf(labels.size() + 1), decoy.structure());
  }
}
