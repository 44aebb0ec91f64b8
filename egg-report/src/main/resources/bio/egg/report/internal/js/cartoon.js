// The shapes of a model: helices, strands with arrows, loops, nucleic acids and ligands. Lengths are in Å.

/** Half the width and half the height of the ribbon: helix, strand, loop, and a nucleic acid's backbone. */
const SECTIONS = { H: [1.25, 0.28], E: [1.05, 0.28], C: [0.32, 0.32], nucleotide: [0.7, 0.7] };
const ARROW_WIDTH = 1.8;
const STICK_WIDTH = 0.22;
const BACKBONE_ATOMS = ["N", "C", "O", "OXT"];

/** Large models get fewer triangles for each residue, so that they still turn smoothly. */
function cartoon(molecule) {
  const size = molecule.residues.length;
  const { corners, steps } = size < 1500 ? { corners: 10, steps: 6 } : size < 8000 ? { corners: 6, steps: 4 } : { corners: 4, steps: 2 };
  const mesh = new Mesh(corners);
  for (const segment of molecule.segments()) {
    if (segment[0].kind === "ligand") {
      addSticks(mesh, segment[0], segment[0].atoms, 2 * STICK_WIDTH);
    } else {
      addRibbon(mesh, segment, steps);
    }
  }
  return mesh;
}

function sideChains(residues) {
  const mesh = new Mesh(6);
  residues.filter(residue => residue.kind === "protein").forEach(residue =>
    addSticks(mesh, residue, residue.atoms.filter(atom => !BACKBONE_ATOMS.includes(atom.name)), STICK_WIDTH));
  return mesh;
}

/** Bonds are told by distance. An atom with none, such as an ion, is a large ball. */
function addSticks(mesh, residue, atoms, ballRadius) {
  const reach = atom => (["C", "N", "O", "F"].includes(atom.element) ? 0.9 : 1.25);
  for (const atom of atoms) {
    const bonded = atoms.filter(other => other !== atom && distance(atom.at, other.at) < reach(atom) + reach(other));
    mesh.startPart(residue, atom.element);
    mesh.ball(atom.at, bonded.length || residue.kind === "protein" ? ballRadius : 1.1);
    bonded.forEach(other => mesh.stick(atom.at, between(atom.at, other.at, 0.5), STICK_WIDTH));
  }
}

/** The ribbon passes through these points, with its flat side towards the carbonyl oxygens. */
function guides(segment) {
  let previous = [0, 0, 0];
  const points = segment.map((residue, index) => {
    const [before, after] = [segment[index - 1] ?? residue, segment[index + 1] ?? residue];
    const [carbon, oxygen] = ["C", "O"].map(name => residue.atoms.find(atom => atom.name === name));
    const towards = carbon && oxygen ? minus(oxygen.at, carbon.at) : cross(minus(residue.at, before.at), minus(after.at, residue.at));
    const side = across(unit(minus(after.at, before.at)), towards);
    previous = dot(side, previous) < 0 ? times(side, -1) : side;
    // A strand zigzags, and is drawn through the middle of that.
    const at = residue.shape === "E" ? between(residue.at, between(before.at, after.at, 0.5), 0.5) : residue.at;
    return { at, side: previous, tension: residue.shape === "H" ? 0.85 : 0.5 };
  });
  return points.map((point, index) => (
    { ...point, slope: times(minus((points[index + 1] ?? point).at, (points[index - 1] ?? point).at), point.tension) }));
}

/** A point of the cubic Hermite curve through the guides. `place` counts residues from 0. */
function ringAt(points, place) {
  const index = Math.min(Math.floor(place), points.length - 2);
  const [a, b, t] = [points[index], points[index + 1], place - index];
  const blend = (chord, first, second) => plus(times(minus(b.at, a.at), chord), plus(times(a.slope, first), times(b.slope, second)));
  const along = unit(blend(6 * t * (1 - t), (1 - t) * (1 - 3 * t), t * (3 * t - 2)));
  return {
    at: plus(a.at, blend(t * t * (3 - 2 * t), t * (1 - t) * (1 - t), t * t * (t - 1))),
    along, side: across(along, between(a.side, b.side, t)),
  };
}

/** Each residue owns the ribbon from halfway to the one before it, to halfway to the next. */
function addRibbon(mesh, segment, steps) {
  if (segment.length === 1) {
    mesh.startPart(segment[0]);
    mesh.ball(segment[0].at, 0.8);
    return;
  }
  const points = guides(segment);
  // A strand of one residue is only a bridge, and is drawn as a loop.
  const shapes = segment.map(({ kind, shape }, index) => (kind !== "protein" ? kind
    : shape === "E" && segment[index - 1]?.shape !== "E" && segment[index + 1]?.shape !== "E" ? "C" : shape));
  segment.forEach((residue, index) => {
    const [from, to] = [Math.max(0, index - 0.5), Math.min(segment.length - 1, index + 0.5)];
    const rings = Array.from({ length: steps + 1 }, (_, step) => (
      { ...ringAt(points, from + ((to - from) * step) / steps), ...section(shapes, index, step / steps) }));
    const opens = index === 0 || rings[0].width === ARROW_WIDTH;
    mesh.startPart(residue);
    mesh.tube([
      ...(opens ? [{ ...rings[0], width: 0, height: 0 }] : []),
      ...rings,
      ...(index === segment.length - 1 ? [{ ...rings.at(-1), width: 0, height: 0 }] : []),
    ]);
    if (residue.kind === "nucleotide") {
      addBase(mesh, residue);
    }
  });
}

/** The ribbon's size at a share of the way through a residue. It narrows to a loop's where the shape changes. */
function section(shapes, index, share) {
  const [width, height] = SECTIONS[shapes[index]];
  const narrowed = (from, by) => ({ width: from + (SECTIONS.C[0] - from) * by, height: height + (SECTIONS.C[1] - height) * by });
  if (shapes[index] === "E" && shapes[index + 1] !== "E") {
    return narrowed(ARROW_WIDTH, share);
  }
  const neighbour = shapes[share < 0.5 ? index - 1 : index + 1] ?? shapes[index];
  return narrowed(width, neighbour === shapes[index] ? 0 : Math.abs(2 * share - 1));
}

/** A rod to the atom with which the base pairs: N1 of a purine, which has an N9, or else N3. */
function addBase(mesh, residue) {
  const named = name => residue.atoms.find(atom => atom.name === name);
  const tip = named(named("N9") ? "N1" : "N3");
  if (tip) {
    mesh.stick(residue.at, tip.at, 0.42);
    mesh.ball(tip.at, 0.42);
  }
}
