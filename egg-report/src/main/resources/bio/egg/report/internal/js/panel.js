// The chosen model: its name and scores, the way to its job's other models, and what can be saved of it.

class ModelPanel {
  explorer = new Explorer();

  /** `detailed` is the number of models that have details. `onChoose` gets a job and one of its models. */
  constructor(detailed, onChoose) {
    this.detailed = detailed;
    const step = by => onChoose(this.job, this.job.ranking[this.job.ranking.indexOf(this.model) + by]);
    byId("better").onclick = () => step(-1);
    byId("worse").onclick = () => step(1);
    byId("overlay").onchange = () => this.overlay();
    byId("save-picture").onclick = () => savePicture(this.model, this.explorer);
    byId("save-pymol").onclick = () => savePymol(this.model, this.explorer);
    byId("save-chimerax").onclick = () => saveChimerax(this.model, this.explorer);
  }

  /** A model's `turn` is its place in the order in which models get details. */
  hasDetails(model) {
    return byId(`details-${model.turn}`) !== null;
  }

  async show(job, model) {
    Object.assign(this, { job, model });
    byId("model").ariaBusy = "true";
    const details = this.hasDetails(model) ? await unpack(`details-${model.turn}`) : null;
    if (model !== this.model) {
      return;
    }
    this.showHeading(job, model, details);
    byId("explorer").hidden = !details;
    const findings = byId("findings");
    if (details) {
      const molecule = new Molecule(details);
      const { tone, text } = findingsOf(molecule);
      fill(findings, text).className = tone;
      this.offerOverlays(job, model);
      this.explorer.show(molecule, { turn: job !== this.drawnJob });
      this.drawnJob = job;
    } else if (model.turn <= this.detailed) {
      fill(findings, "This model has no 3D view, because its file could not be read a second time. Run the same ",
        element("code", {}, "egg report"), " again, which names the cause if it fails again.").className = "plain";
    } else {
      fill(findings, `To keep the page small, it has the 3D view and the interfaces of only ${counted(this.detailed, "model")}. `,
        "To get them for this one, run the same ", element("code", {}, "egg report"), " again with ",
        element("code", {}, `--details ${model.turn}`), ", or run it on this model's file alone.").className = "plain";
    }
    byId("model").ariaBusy = null;
  }

  showHeading(job, model, details) {
    byId("model").hidden = false;
    byId("name").textContent = model.label;
    byId("standing").textContent = `Rank ${model.rank} of ${job.models.toLocaleString("en")} in ${job.label} · cluster ${model.cluster}, `
      + `with ${counted(model.cluster_size, "model")} · estimated from ${evidenceInWords(model.evidence)}`;
    byId("better").disabled = model === job.ranking[0];
    byId("worse").disabled = model === job.ranking.at(-1);
    const confidences = confidenceFacts(model);
    fill(byId("scores"), ...scoreTiles(model, details), confidences.length > 0
      && element("div", { className: "tile wide" }, span("title", "From the predictor"), element("dl", { className: "facts" }, ...confidences)));
    fill(byId("notes"),
      model.note != null && element("p", {}, tag("plain", "note"), ` ${capitalised(model.note.replace(/left out(?= \d)/, "the estimates leave out"))}.`),
      model.copies.length > 0 && element("p", {}, `The same model is also in ${listed(model.copies.map(copy => copy.label))}.`));
  }

  offerOverlays(job, model) {
    const others = job.ranking.filter(other => other !== model && this.hasDetails(other));
    fill(byId("overlay"), option("", "none"), ...others.map(other => option(other.turn, `${other.rank}. ${other.label}`)));
    byId("overlay-part").hidden = others.length === 0;
  }

  async overlay() {
    const { model } = this;
    const { value, selectedOptions: [{ text }] } = byId("overlay");
    const details = value ? await unpack(`details-${value}`) : null;
    if (model === this.model && value === byId("overlay").value) {
      const fit = details?.fit && this.explorer.molecule.details.fit ? `fitted on chain ${details.fit.chain} of the best model` : "not fitted";
      this.explorer.showOverlay(details && new Molecule(details), `${text} (${fit})`);
    }
  }
}
