// The 3D view, the PAE, the profile and the tables of one model. A place that is chosen in one lights up in all.

class Explorer {
  /** See `sceneOf`. `lit` has the residues of the chosen interface or stretch. */
  place = {};
  /** An interface alone is coloured by chain at first, so that its two sides can be told apart. */
  preferred = { whole: "reliability", alone: "chain" };

  constructor() {
    const pointing = { onPoint: residue => this.readOut(residue), onChoose: residue => this.chooseResidue(residue) };
    this.viewer = new Viewer(byId("view"), pointing);
    this.profile = new Profile(byId("profile"), pointing);
    this.pae = new PaePicture(byId("pae"), byId("pae-readout"), (row, column) => this.chooseCell(row, column));
    this.interfaces = new Table(byId("interface-table"), { pageRows: 6, onChoose: pair => this.chooseRow({ pair }) });
    this.stretches = new Table(byId("stretch-table"), { pageRows: 5, onChoose: stretch => this.chooseRow({ stretch }) });
    byId("colouring").onchange = () => {
      this.preferred[this.mode()] = byId("colouring").value;
      this.draw();
    };
    byId("alone").onchange = () => this.reframe();
    byId("zoom-in").onclick = () => this.viewer.magnify(ZOOM_STEP);
    byId("zoom-out").onclick = () => this.viewer.magnify(1 / ZOOM_STEP);
    byId("reset").onclick = () => this.reset({ turn: true });
    addEventListener("keydown", event => event.key === "Escape" && !byId("explorer").hidden && this.choose({}));
  }

  /** With `turn`, the model is turned to its best side. Without, it is seen as the last one was. */
  show(molecule, { turn }) {
    Object.assign(this, { molecule, overlay: null });
    const colourings = Object.entries(COLOURINGS).filter(([, { suits }]) => suits(molecule));
    fill(byId("colouring"), ...colourings.map(([key, { title }]) => option(key, title)));
    this.interfaces.show(INTERFACE_COLUMNS, molecule.interfaces);
    this.stretches.show(STRETCH_COLUMNS, molecule.stretches);
    this.profile.show(molecule);
    if (molecule.details.pae) {
      this.pae.show(molecule);
    }
    byId("interfaces").hidden = molecule.interfaces.length === 0;
    byId("stretches").hidden = !molecule.hasLddt;
    byId("stretch-table").hidden = molecule.stretches.length === 0;
    byId("no-stretch").hidden = molecule.stretches.length > 0;
    byId("pae-part").hidden = !molecule.details.pae;
    byId("profile-part").hidden = !molecule.hasLddt && !molecule.hasPlddt;
    byId("lddt-key").hidden = !molecule.hasLddt;
    byId("plddt-key").hidden = !molecule.hasPlddt;
    this.reset({ turn });
  }

  /** Lays a second model over the first, or with null, none. */
  showOverlay(overlay, label) {
    Object.assign(this, { overlay, overlayLabel: label });
    this.reset({ turn: false });
  }

  reset({ turn }) {
    byId("alone").checked = false;
    if (turn) {
      this.viewer.camera.face(this.molecule.residues.map(residue => residue.at));
    }
    this.frameCamera();
    this.choose({});
  }

  /** A second click on a row lets go of it. On a narrow page the view is elsewhere, and is brought in. */
  chooseRow({ pair, stretch }) {
    const again = !this.place.spots && this.place.pair === pair && this.place.stretch === stretch;
    this.choose(again ? {} : { pair, stretch, lit: stretch?.residues ?? this.residuesOf(pair) });
    byId("stage").scrollIntoView({ block: "nearest" });
  }

  chooseCell(row, column) {
    const pair = this.molecule.interfaceBetween(row, column);
    this.choose({ pair, lit: pair && this.residuesOf(pair), spots: [row, column] });
  }

  /** The chosen interface stays chosen while the user picks among its residues, or looks at it alone. */
  chooseResidue(residue) {
    const { pair, lit } = this.place;
    const own = this.isOwn(residue);
    if (pair && (byId("alone").checked || pair.residues.includes(residue))) {
      this.choose(own && pair.chains.includes(residue.chain) ? { pair, lit, spots: [residue], stretch: residue.stretch } : { pair, lit });
    } else {
      this.choose(own ? { spots: [residue], pair: residue.worstInterface, stretch: residue.stretch, lit: residue.worstInterface?.residues } : {});
    }
    this.readOut(residue);
  }

  isOwn(residue) {
    return residue !== undefined && this.molecule.residues[residue.index] === residue;
  }

  /** Chains that barely touch have no residues at their interface, and light up whole. */
  residuesOf(pair) {
    return pair.residues.length ? pair.residues : this.molecule.polymer.filter(residue => pair.chains.includes(residue.chain));
  }

  choose(place) {
    const moved = byId("alone").checked && place.pair !== this.place.pair;
    this.place = place;
    byId("alone").checked &&= place.pair !== undefined;
    byId("alone").disabled = !place.pair;
    this.interfaces.mark(place.pair);
    this.stretches.mark(place.stretch);
    this.profile.mark(place);
    if (this.molecule.details.pae) {
      this.pae.mark(place);
    }
    const facts = place.pair ? interfaceFacts(place.pair) : [];
    fill(byId("interface-facts"), ...facts);
    byId("interface-more").hidden = facts.length === 0;
    byId("interface-name").textContent = place.pair?.label ?? "";
    this.readOut(undefined);
    if (moved) {
      this.frameCamera();
    }
    this.draw();
  }

  /** Names the residue under the pointer, or else the chosen one. */
  readOut(pointed) {
    const residue = pointed ?? this.place.spots?.at(-1);
    byId("readout").textContent = residue ? (this.isOwn(residue) ? "" : "Overlay, ") + describeResidue(residue) : "";
  }

  reframe() {
    this.frameCamera();
    this.draw();
  }

  /** An interface alone is seen from the side, with one chain on the left and the other on the right. */
  frameCamera() {
    const { camera } = this.viewer;
    const points = residues => residues.map(residue => residue.at);
    if (byId("alone").checked) {
      const { pair, lit } = this.place;
      const [left, right] = pair.sides.map(side => centroid(points(lit.filter(residue => side.includes(residue.chain)))));
      camera.face(points(lit), unit(minus(right, left)));
      camera.frame(points(lit));
      camera.magnify(0.8);
    } else {
      camera.frame(points([...this.molecule.residues, ...(this.overlay?.residues ?? [])]));
    }
  }

  mode() {
    return byId("alone").checked ? "alone" : "whole";
  }

  colouring() {
    return COLOURINGS[byId("colouring").value];
  }

  legend() {
    return [...this.colouring().legend(this.molecule), ...(this.overlay ? [[OVERLAY_COLOUR, this.overlayLabel]] : [])];
  }

  draw() {
    const { molecule, overlay, place } = this;
    byId("colouring").value = [this.preferred[this.mode()], ...Object.keys(COLOURINGS)].find(key => COLOURINGS[key].suits(molecule));
    fill(byId("legend"), ...this.legend().map(([colour, text]) => element("span", { style: `--colour: ${colour}` }, text)));
    this.viewer.show(sceneOf({ molecule, overlay, place, colouring: this.colouring(), alone: byId("alone").checked }));
  }
}
