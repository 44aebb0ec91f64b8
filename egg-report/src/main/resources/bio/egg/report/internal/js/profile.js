// The expected lDDT and the pLDDT along the sequence.

class Profile {
  constructor(frame, { onPoint, onChoose }) {
    this.frame = frame;
    const residue = index => this.residues[clamp(index, 0, this.residues.length - 1)];
    const residueAt = event => residue(Math.floor(shareOf(event, frame)[0] * this.residues.length));
    frame.onpointermove = event => onPoint(residueAt(event));
    frame.onpointerleave = () => onPoint(undefined);
    frame.onpointerup = event => onChoose(residueAt(event));
    frame.onkeydown = event => {
      const [right] = ARROWS[event.key] ?? [];
      if (right) {
        event.preventDefault();
        onChoose(residue((this.chosen?.place ?? -1) + right * (event.shiftKey ? 10 : 1)));
      }
    };
  }

  show(molecule) {
    this.residues = molecule.polymer;
    const { length } = this.residues;
    const line = (field, percent) => svg("path", {
      class: field,
      d: runs(this.residues.filter(residue => residue[field] != null), (a, b) => a.chain === b.chain)
        .map(chain => `M${chain.map(residue => `${residue.place + 0.5} ${100 - percent * residue[field]}`).join("L")}`).join(""),
    });
    this.marks = svg("g", { class: "marks" });
    fill(this.frame,
      svg("svg", { viewBox: `0 0 ${length} 100`, preserveAspectRatio: "none" },
        this.marks,
        svg("path", { class: "grid", d: `M0 50H${length}` }),
        line("plddt", 1),
        line("lddt", 100)),
      span("scale", ...["1", "0.5", "0"].map(tick => span("", tick))),
      chainRuler(molecule, length, "bottom"));
  }

  mark({ lit = [], spots = [] }) {
    this.chosen = spots[0];
    const bands = runs(lit, (a, b) => b.place === a.place + 1);
    fill(this.marks,
      ...bands.map(band => svg("rect", { x: band[0].place, width: band.length, height: 100 })),
      ...spots.filter(residue => residue.kind !== "ligand").map(({ place }) => svg("path", { d: `M${place + 0.5} 0V100` })));
  }
}
