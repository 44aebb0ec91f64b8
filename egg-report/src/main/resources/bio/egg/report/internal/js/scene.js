// What the 3D view shows of a model, given the place that is chosen and the user's settings.

const MOST_LABELS = 5;
const WARNING_COLOUR = "#c2410c";
const CHOSEN_COLOUR = "#7c3aed";
const FADED = { rgb: channels(UNKNOWN_COLOUR), opacity: 0.25 };

/**
 * `place` has the chosen interface as `pair`, the chosen `stretch`, and single residues as `spots`; each may be absent.
 * With `alone`, only the two chains of the chosen interface are drawn.
 */
function sceneOf({ molecule, overlay, colouring, place, alone }) {
  const spots = place.spots ?? [];
  const chosen = new Set([...(place.lit ?? []), ...spots]);
  const lookOf = ({ residue, element }) => {
    const lit = chosen.has(residue);
    if (alone && !place.pair.chains.includes(residue.chain)) {
      return null;
    }
    const own = spots.includes(residue) ? CHOSEN_COLOUR : colouring.colourOf(residue);
    const rgb = channels(ELEMENT_COLOURS[element] ?? own);
    return !place.lit || lit ? { residue, rgb, opacity: 1, inFront: lit } : { residue, ...FADED, ...(alone && { rgb, opacity: 0.35 }) };
  };
  const meshes = [(molecule.mesh ??= cartoon(molecule)), sideChains(alone ? [...chosen] : spots)];
  const layers = meshes.map(mesh => ({ mesh, looks: mesh.parts.map(lookOf) }));
  if (overlay && !alone) {
    const mesh = (overlay.mesh ??= cartoon(overlay));
    const look = { rgb: channels(OVERLAY_COLOUR), opacity: place.lit ? FADED.opacity : 1 };
    layers.push({ mesh, looks: mesh.parts.map(({ residue }) => ({ ...look, residue })) });
  }
  return { layers, labels: labelsOf(molecule, place) };
}

/** Names the chosen place. While there is none, it marks the interfaces that are probably wrong. */
function labelsOf(molecule, { pair, stretch, spots, lit }) {
  const label = (residues, text, colour) => ({ at: centroid(residues.map(residue => residue.at)), text, colour });
  const ofPair = each => label(each.residues, each.judged ? `${each.label}  ${fixed(each.accuracy)}` : each.label, each.accuracy < WRONG ? WARNING_COLOUR : CHOSEN_COLOUR);
  if (spots) {
    return spots.map(residue => label([residue], residue.label, CHOSEN_COLOUR));
  }
  if (stretch) {
    return [label([lit[lit.length >> 1]], stretch.label, CHOSEN_COLOUR)];
  }
  return (pair ? [pair] : molecule.wrongInterfaces().slice(0, MOST_LABELS)).filter(each => each.residues.length).map(ofPair);
}
