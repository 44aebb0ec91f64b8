package bio.egg.assess.internal.compare;

import bio.egg.assess.batch.Batch;
import bio.egg.assess.internal.read.PredictionReader;
import bio.egg.assess.table.Row;
import bio.egg.structure.Prediction;
import bio.egg.structure.Status;
import bio.egg.structure.compare.Comparison;
import bio.egg.structure.compare.DockQ;
import bio.egg.structure.compare.InterfaceSimilarity;
import bio.egg.structure.compare.LigandFit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a row of {@code egg compare} stands for, in the tables that are written model by model. */
public enum CompareRows {
  /** Every score of the whole complex. */
  MODEL(
      "tm_score qs_best qs_global dockq_wave status lddt ics ips fnal irmsd interface_similarity mapping model_number"
          + " target dockq capri note reference chains"),
  /** DockQ and its parts. */
  INTERFACE(
      "reference_chains model_chains dockq fnat irmsd lrmsd reference_contacts status model_number target capri fnonnat clashes note"),
  /** The lDDT of each amino acid and nucleotide. */
  RESIDUE("chain number insertion_code residue reference_residue lddt status model_number target"),
  /** The RMSD of each small molecule. */
  LIGAND(
      "ligand reference_ligand model_ligand reference_chain pocket_residues lrmsd status model_number target note");

  private final String columns;

  CompareRows(String columns) {
    this.columns = columns;
  }

  /** The table's columns. */
  public List<String> columns() {
    return List.of(("model " + columns).split(" ", -1));
  }

  /** The task that gives a file's rows. */
  public Batch.Task<List<Row>> task(Comparer comparer) {
    return PredictionReader.structuresOnly().rows(model -> rows(model, comparer));
  }

  private List<Row> rows(Prediction model, Comparer comparer) throws IOException {
    Target target = comparer.targets.of(model.name());
    Comparison comparison = comparer.compare(model, target);
    List<Row> rows =
        switch (this) {
          case MODEL -> List.of(modelRow(comparison));
          case INTERFACE ->
              comparison.interfaces().stream().map(CompareRows::interfaceRow).toList();
          case RESIDUE -> comparison.residues().stream().map(CompareRows::residueRow).toList();
          case LIGAND -> comparison.ligands().stream().map(CompareRows::ligandRow).toList();
        };
    List<String> notes = new ArrayList<>(comparison.notes());
    if (rows.isEmpty()) {
      rows = List.of(new Row().status(Status.NO_INTERFACE));
      notes.add(
          this == LIGAND
              ? "the reference has no small molecule near its chains"
              : "the reference's chains do not touch");
    }
    for (Row row : rows) {
      row.put("target", target.name())
          .put("reference", target.reference().toString())
          .put("note", notes.isEmpty() ? null : String.join("; ", notes));
    }
    return rows;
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
        .put("dockq", rounded(comparison.dockq()))
        .put("capri", capri(comparison.dockq()))
        .put("chains", comparison.referenceChainCount())
        .put(
            "mapping",
            comparison.chainMapping().entrySet().stream()
                .map(pair -> pair.getKey() + ":" + pair.getValue())
                .collect(Collectors.joining(",")));
  }

  private static Row interfaceRow(DockQ dockq) {
    boolean modelled = !dockq.modelChains().isEmpty();
    return new Row()
        .put("reference_chains", String.join(":", dockq.referenceChains()))
        .put("model_chains", modelled ? String.join(":", dockq.modelChains()) : null)
        .put("dockq", rounded(dockq.value()))
        .put("capri", capri(dockq.value()))
        .put("fnat", rounded(dockq.fnat()))
        .put("fnonnat", rounded(dockq.fnonnat()))
        .put("clashes", modelled ? dockq.clashes() : null)
        .put("irmsd", rounded(dockq.irmsd()))
        .put("lrmsd", rounded(dockq.lrmsd()))
        .put("reference_contacts", dockq.referenceContacts());
  }

  private static Row residueRow(Comparison.ResidueScore residue) {
    char insertion = residue.id().insertionCode();
    return new Row()
        .put("chain", residue.id().chain())
        .put("number", residue.id().number())
        .put("insertion_code", insertion == ' ' ? null : String.valueOf(insertion))
        .put("residue", residue.name())
        .put("reference_residue", Objects.toString(residue.partner(), null))
        .put("lddt", rounded(residue.lddt()));
  }

  private static Row ligandRow(LigandFit fit) {
    return new Row()
        .put("ligand", fit.name())
        .put("reference_ligand", fit.referenceLigand().toString())
        .put("model_ligand", Objects.toString(fit.modelLigand(), null))
        .put("reference_chain", fit.referenceChain())
        .put("pocket_residues", fit.pocketResidues())
        .put("lrmsd", rounded(fit.rmsd()));
  }

  static @Nullable String capri(double dockq) {
    return Double.isNaN(dockq) ? null : DockQ.Capri.of(dockq).toString();
  }

  static double rounded(double value) {
    return Math.rint(value * 1e4) / 1e4;
  }
}
