// The ways to colour a model. Each gives a residue's colour, and a legend of [colour, text].

/** AlphaFold's colours, which users know: the least value of each band, and its colour. */
const BANDS = [[0.9, "#2a6ce6"], [UNCERTAIN, "#65cbf3"], [WRONG, "#ffdb13"], [-Infinity, "#ff6a30"]];
const FIRST_CHAIN_COLOURS = ["#2f86d1", "#f0a51e", "#1fab80", "#d47fb0", "#8a6fdc", "#dd5c2a", "#5cc9d6", "#a3b338"];
const UNSCORED_COLOURS = { nucleotide: ["#a98bd9", "nucleic acid"], ligand: ["#4fb864", "ligand or modification"] };
const ELEMENT_COLOURS = { N: "#3552e0", O: "#e5372e", S: "#e6c92e", P: "#f08a1d" };
const OVERLAY_COLOUR = "#c76ab8";
const UNKNOWN_COLOUR = "#9aa3ad";

const channels = colour => [1, 3, 5].map(start => parseInt(colour.slice(start, start + 2), 16));
const bandColour = value => (value == null ? UNKNOWN_COLOUR : BANDS.find(([low]) => value >= low)[1]);

/** Past the first few, hues turn by the golden angle, which never comes back to one. */
function chainColour(chain) {
  const angle = chain * Math.PI * (3 - Math.sqrt(5));
  const level = [150, 110, 180][chain % 3];
  const channel = third => Math.round(level + 72 * Math.cos(angle + (third * 2 * Math.PI) / 3)).toString(16).padStart(2, "0");
  return FIRST_CHAIN_COLOURS[chain] ?? `#${[0, 1, 2].map(channel).join("")}`;
}

function banded(valueOf, texts) {
  return {
    colourOf: residue => UNSCORED_COLOURS[residue.kind]?.[0] ?? bandColour(valueOf(residue)),
    legend: molecule => [
      ...BANDS.map(([, colour], band) => [colour, texts[band]]),
      ...Object.keys(UNSCORED_COLOURS).filter(kind => molecule.residues.some(residue => residue.kind === kind))
        .map(kind => UNSCORED_COLOURS[kind]),
    ],
  };
}

/** A residue can be well placed in its own chain, and still lie in an interface that is wrong. */
const reliability = residue => Math.min(residue.lddt, residue.worstInterface?.accuracy ?? 1);

const COLOURINGS = {
  reliability: {
    title: "Reliability", suits: molecule => molecule.hasLddt,
    ...banded(reliability, ["very good", "good", "uncertain", "probably wrong"]),
  },
  lddt: {
    title: "Expected lDDT", suits: molecule => molecule.hasLddt,
    ...banded(residue => residue.lddt, ["over 0.9", "0.7–0.9", "0.5–0.7", "under 0.5"]),
  },
  plddt: {
    title: "Predictor's pLDDT", suits: molecule => molecule.hasPlddt,
    ...banded(residue => residue.plddt / 100, ["over 90", "70–90", "50–70", "under 50"]),
  },
  chain: {
    title: "Chain", suits: () => true,
    colourOf: residue => chainColour(residue.chain),
    legend: molecule => molecule.chains.map((name, chain) => [chainColour(chain), name]),
  },
};
