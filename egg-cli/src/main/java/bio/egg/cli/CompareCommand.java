package bio.egg.cli;

import bio.egg.assess.internal.read.PredictionReader;
import bio.egg.assess.table.Row;
import bio.egg.structure.Status;
import bio.egg.structure.Structure;
import bio.egg.structure.StructureException;
import bio.egg.structure.Structures;
import bio.egg.structure.compare.Comparison;
import bio.egg.structure.compare.DockQ;
import bio.egg.structure.compare.InterfaceSimilarity;
import bio.egg.structure.compare.Reference;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code egg compare}. */
@Command(
    name = "compare",
    description = "Computes true scores against a reference: TM-score, QS, DockQ and lDDT.",
    footer = {
      "%nExamples:",
      "  egg compare models/ --reference native.cif",
      "  egg compare model.pdb --reference native.cif --per interface",
      "  egg compare model.pdb --reference native.cif --mapping A:H,B:L,C:A"
    })
final class CompareCommand implements Callable<Integer> {
  /** What a row stands for. */
  enum Per {
    MODEL,
    INTERFACE,
    RESIDUE
  }

  @Option(
      names = {"-r", "--reference"},
      required = true,
      paramLabel = "FILE",
      description = "Required. The true structure.")
  private Path referenceFile = Path.of("");

  @Option(
      names = "--per",
      paramLabel = "WHAT",
      description = "One row for each model (default), interface (DockQ) or residue (lDDT).")
  private Per per = Per.MODEL;

  @Option(
      names = "--mapping",
      paramLabel = "M:R,...",
      description = "Model chains and the reference chains they stand for (default: the best).")
  private @Nullable String mapping;

  @Mixin private BatchOptions batch = new BatchOptions();

  @Override
  public Integer call() throws IOException {
    Reference reference = Reference.of(Structures.read(referenceFile));
    Map<String, String> given = givenMapping(reference.structure());
    return batch.tabulate(
        columns(),
        PredictionReader.structuresOnly().rows(model -> rows(model.structure(), reference, given)),
        referenceFile);
  }

  private List<String> columns() {
    String names =
        switch (per) {
          case MODEL ->
              "tm_score qs_best qs_global dockq_wave status lddt ics ips fnal irmsd"
                  + " interface_similarity mapping";
          case INTERFACE ->
              "reference_chains model_chains dockq fnat irmsd lrmsd reference_contacts status";
          case RESIDUE -> "chain number insertion_code residue reference_residue lddt status";
        };
    return List.of(("model " + names + " model_number").split(" ", -1));
  }

  private Map<String, String> givenMapping(Structure reference) {
    Map<String, String> given = new LinkedHashMap<>();
    for (String pair : mapping == null ? new String[0] : mapping.split(",", -1)) {
      String[] names = pair.strip().split("\\s*:\\s*", -1);
      if (names.length != 2 || given.containsKey(names[0]) || given.containsValue(names[1])) {
        throw new UsageException("--mapping takes pairs such as A:H,B:L, each chain once");
      } else if (reference.chainIndex(names[1]) < 0) {
        throw new UsageException(
            "the reference has no chain " + names[1] + ", only " + reference.chainNames());
      }
      given.put(names[0], names[1]);
    }
    return given;
  }

  private List<Row> rows(Structure model, Reference reference, Map<String, String> given)
      throws StructureException {
    Comparison comparison =
        given.isEmpty() ? reference.compare(model) : reference.compare(model, given);
    return switch (per) {
      case MODEL -> List.of(modelRow(comparison));
      case INTERFACE ->
          comparison.interfaces().isEmpty()
              ? List.of(new Row().status(Status.NO_INTERFACE))
              : comparison.interfaces().stream().map(CompareCommand::interfaceRow).toList();
      case RESIDUE -> residueRows(model, reference.structure(), comparison);
    };
  }

  private static Row modelRow(Comparison comparison) {
    InterfaceSimilarity similarity = comparison.interfaceSimilarity();
    return new Row()
        .put("tm_score", rounded(comparison.tmScore()))
        .put("qs_best", rounded(comparison.qsBest()))
        .put("qs_global", rounded(comparison.qsGlobal()))
        .put("dockq_wave", rounded(comparison.dockqWave()))
        .put("lddt", rounded(comparison.lddt()))
        .put("ics", rounded(comparison.contactF1()))
        .put("ips", rounded(comparison.interfaceJaccard()))
        .put("fnal", rounded(similarity.fnal()))
        .put("irmsd", rounded(similarity.irmsd()))
        .put("interface_similarity", rounded(similarity.score()))
        .put(
            "mapping",
            comparison.chainMapping().entrySet().stream()
                .map(pair -> pair.getKey() + ":" + pair.getValue())
                .collect(Collectors.joining(",")));
  }

  private static Row interfaceRow(DockQ dockq) {
    List<String> modelChains = dockq.modelChains();
    return new Row()
        .put("reference_chains", String.join(":", dockq.referenceChains()))
        .put("model_chains", modelChains.isEmpty() ? null : String.join(":", modelChains))
        .put("dockq", rounded(dockq.value()))
        .put("fnat", rounded(dockq.fnat()))
        .put("irmsd", rounded(dockq.irmsd()))
        .put("lrmsd", rounded(dockq.lrmsd()))
        .put("reference_contacts", dockq.referenceContacts());
  }

  private static List<Row> residueRows(Structure model, Structure truth, Comparison comparison) {
    int[] partners = comparison.residuePairing();
    double[] lddt = comparison.residueLddt();
    List<Row> rows = new ArrayList<>();
    for (int residue = 0; residue < partners.length; residue++) {
      char insertion = model.insertionCode(residue);
      int partner = partners[residue];
      rows.add(
          new Row()
              .put("chain", model.chainName(model.chainOf(residue)))
              .put("number", model.residueNumber(residue))
              .put("insertion_code", insertion == ' ' ? null : String.valueOf(insertion))
              .put("residue", model.aminoAcid(residue).code())
              .put("reference_residue", partner < 0 ? null : truth.residueId(partner).toString())
              .put("lddt", rounded(lddt[residue])));
    }
    return rows;
  }

  private static double rounded(double value) {
    return Math.rint(value * 1e4) / 1e4;
  }
}
