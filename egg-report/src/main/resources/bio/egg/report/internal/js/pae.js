// The predictor's PAE as a picture. A row is the residue on which the model is aligned.

/** The colours of no error and of the largest, as in the AlphaFold database. */
const PAE_COLOURS = [[0, 68, 27], [65, 171, 93], [247, 252, 245]];
const LARGEST_PAE = 30;

class PaePicture {
  /** `onChoose` gets the residues of a row and of a column. */
  constructor(frame, readout, onChoose) {
    Object.assign(this, { frame, readout });
    const cellAt = event => shareOf(event, frame).reverse().map(share => this.inside(Math.floor(share * this.pae.size)));
    const choose = cell => onChoose(...cell.map(line => this.residuesOf(line)[0]));
    frame.onpointermove = event => this.describe(cellAt(event));
    frame.onpointerleave = () => this.describe(this.cell);
    // A click reports whole pixels, and may then choose another cell than the one that was named.
    frame.onpointerup = event => choose(cellAt(event));
    frame.onkeydown = event => {
      if (ARROWS[event.key]) {
        event.preventDefault();
        const [right, down] = ARROWS[event.key].map(step => step * (event.shiftKey ? 10 : 1));
        const [row, column] = this.cell ?? [0, 0];
        choose([this.inside(row + down), this.inside(column + right)]);
      }
    };
  }

  /** A cell is the mean over `step` residues each way, in units of `unit` Å. */
  show(molecule) {
    this.molecule = molecule;
    this.pae = molecule.details.pae;
    const { size, unit: angstroms, unknown } = this.pae;
    this.errors = Array.from(fromBase64(this.pae.cells), units => (units === unknown ? null : units * angstroms));
    const image = new ImageData(size, size);
    this.errors.forEach((error, cell) => {
      const share = 2 * Math.min(error / LARGEST_PAE, 0.999);
      const from = Math.floor(share);
      image.data.set([...between(PAE_COLOURS[from], PAE_COLOURS[from + 1], share - from), error === null ? 0 : 255], 4 * cell);
    });
    const canvas = element("canvas", { width: size, height: size });
    canvas.getContext("2d").putImageData(image, 0, 0);
    this.length = size * this.pae.step;
    this.marks = svg("g", { class: "marks" });
    const chains = molecule.polymerChains();
    const borders = chains.slice(1).map(([{ place }]) => `M${place} 0V${this.length}M0 ${place}H${this.length}`).join("");
    fill(this.frame, canvas,
      svg("svg", { viewBox: `0 0 ${this.length} ${this.length}` }, svg("path", { class: "borders", d: borders }), this.marks),
      ...["top", "left"].map(edge => chainRuler(molecule, this.length, edge)));
  }

  inside(line) {
    return clamp(line, 0, this.pae.size - 1);
  }

  residuesOf(line) {
    return this.molecule.polymer.slice(line * this.pae.step, (line + 1) * this.pae.step);
  }

  describe(cell) {
    const [aligned, placed] = cell?.map(line => this.molecule.describe(this.residuesOf(line))) ?? [];
    this.readout.textContent = cell ? `${fixed(this.errors[cell[0] * this.pae.size + cell[1]], 1)} Å at ${placed}, aligned on ${aligned}` : "";
  }

  /** Outlines an interface's two blocks, or a stretch's rows and columns; single residues get lines. */
  mark({ pair, stretch, spots = [] }) {
    const { polymer } = this.molecule;
    const box = (rows, columns) => svg("rect", { x: columns[0].place, y: rows[0].place, width: columns.length, height: rows.length });
    const [a, b] = pair?.sides.map(side => this.molecule.polymerChains().filter(([{ chain }]) => side.includes(chain))) ?? [];
    const lines = spots.map(residue => residue.place).filter(place => place !== undefined);
    const [row, column] = [lines[0], lines.at(-1)];
    fill(this.marks,
      ...(pair ? a.flatMap(one => b.flatMap(other => [box(one, other), box(other, one)])) : []),
      ...(stretch && !lines.length ? [box(stretch.residues, polymer), box(polymer, stretch.residues)] : []),
      lines.length > 0 && svg("path", { d: `M0 ${row + 0.5}H${this.length}M${column + 0.5} 0V${this.length}` }));
    this.cell = lines.length ? [row, column].map(place => Math.floor(place / this.pae.step)) : null;
    this.describe(this.cell);
  }
}

/** A strip along an axis of `length` residues, with each chain in its colour, named where there is room. */
function chainRuler(molecule, length, edge) {
  return span(`ruler ${edge}`, ...molecule.polymerChains().map(residues => {
    const [{ chain }, share] = [residues[0], residues.length / length];
    return element("span", { style: `flex-basis: ${100 * share}%; border-color: ${chainColour(chain)}` }, share > 0.03 && molecule.chains[chain]);
  }));
}
