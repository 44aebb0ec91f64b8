// What the page calls each number, and what the numbers and statuses mean.

/** Our estimates, by their columns in `egg rank`. */
const SCORES = {
  qs_best: {
    title: "QS-best", low: "qs_low", high: "qs_high",
    meaning: "EGG's estimate of how well the contacts between the chains match the true complex, from 0 (none do) to 1 (all do).",
  },
  tm_score: {
    title: "TM-score", low: "tm_low", high: "tm_high",
    meaning: "EGG's estimate of how well the whole shape matches the true complex, from 0 to 1. Two well-folded chains that are docked wrongly still reach 0.5 or more.",
  },
};

/** What the predictor wrote, and what is computed from that. Those marked `listed` are columns of the lists. */
const CONFIDENCES = {
  iptm: { title: "ipTM", listed: true, meaning: "The predictor's own confidence in how the chains are placed, from 0 to 1." },
  ptm: { title: "pTM", meaning: "The predictor's own confidence in the whole shape, from 0 to 1." },
  ipsae: { title: "ipSAE", listed: true, meaning: "Like ipTM, but from only the pairs of residues with a low PAE, so that loose tails do not lower it." },
  pdockq: { title: "pDockQ", listed: true, meaning: "The quality of the interface, from 0 to 1, as judged by its size and its pLDDT." },
  pdockq2: { title: "pDockQ2", meaning: "The quality of the interface, from 0 to 1, as judged by its pLDDT and its PAE." },
  lis: { title: "LIS", meaning: "From 0 to 1, how low the PAE is in the confident part between the chains." },
  ilis: { title: "iLIS", meaning: "Like LIS, with more weight on the residues that touch." },
  interface_plddt: { title: "Interface pLDDT", digits: 0, meaning: "The mean pLDDT of the residues at the interface, from 0 to 100." },
  interface_pae: { title: "Interface PAE", digits: 1, lowIsGood: true, meaning: "The mean PAE across the interface, in Å. Lower is better." },
  ranking_score: { title: "Ranking score", meaning: "The number by which the predictor orders its own models." },
};

const TERMS = {
  call: { title: "Call", meaning: "Whether the job's best pose is credible, doubtful or unlikely. To be credible, every chain must be held by a good interface. A credible pose is not a measurement of binding." },
  agreement: { title: "Agreement", meaning: "How far the job's models show the same pose, from 0 to 1. Models can agree and still be wrong." },
  cluster: { title: "Cluster", meaning: "Models with about the same pose. Cluster 1 holds the best model." },
  evidence: { title: "Evidence", meaning: "What the estimates rest on: the coordinates, and where there are any, the predictor's confidences and the other models." },
  accuracy: { title: "Accuracy", meaning: "The share of an interface's contacts that EGG expects to be right. Under 0.5 it is marked as probably wrong, and under 0.7 as uncertain." },
  contacts: { title: "Contacts", meaning: "Pairs of residues, one in each chain, whose CB atoms are within 8 Å." },
  pi_score: { title: "PI-score", meaning: "A second opinion from the interface's chemistry and shape. Above 0 it looks like a real interface. Chains that barely touch get none, and of more than 100 interfaces only the 20 worst get one." },
  lddt: { title: "Expected lDDT", meaning: "EGG's estimate of how well a residue's surroundings match the true structure, from 0 to 1." },
  plddt: { title: "pLDDT", meaning: "The predictor's own confidence in a residue, from 0 to 100. Under 50 often means that the residue is disordered." },
  pae: { title: "PAE", meaning: "The error in Å that the predictor expects in the place of one residue, when the model is aligned on another." },
};

const MARKS = [
  { title: "Bars", meaning: "The line is the estimate. The band is its 90% interval: in about nine cases of ten the true score lies in it." },
  { title: "Curves", meaning: "How likely each true score is. Two humps mean right or wrong, not half right." },
  { title: "note", meaning: "This tag marks a model of which there is more to say, such as ligands that the scores leave out. Choose the model to read it." },
];

const CALLS = {
  credible: { tone: "good", sentence: "The best pose is credible." },
  doubtful: { tone: "fair", sentence: "The best pose is doubtful: it may be right, but do not rely on it." },
  unlikely: { tone: "poor", sentence: "Even the best pose is unlikely to be right." },
};

const FEATURES = {
  interface_residues: "Residues", polar: "Polar share", hydrophobic: "Hydrophobic share", charged: "Charged share",
  conserved: "Conserved share", contact_pairs: "CA contacts", sc: "Shape complementarity", hydrogen_bonds: "Hydrogen bonds",
  salt_bridges: "Salt bridges", solvation_energy: "Solvation energy, kcal/mol", area: "Area, Å²",
  p_value: "P-value of its hydrophobicity", clashes: "Clashes", separation: "Gap, Å",
};

/** The statuses whose names do not speak for themselves. */
const STATUSES = {
  empty: "The file is empty",
  empty_folder: "No structures in the folder",
  empty_archive: "No structures in the archive",
  bad_archive: "The archive is damaged",
  cut_off: "The file ends too early",
  not_a_structure: "Not a structure file",
  malformed: "The file breaks its format",
  single_chain: "Only one protein chain",
  no_such_chain: "A chain that was asked for is missing",
  too_dense: "Atoms lie on top of each other",
  invalid: "Does not suit the options",
  internal_error: "A bug in EGG, not in the file",
};

const EVIDENCE = { structure: "its coordinates", plddt: "pLDDT", iptm: "ipTM", pae: "PAE", pool: "the other models" };

const evidenceInWords = evidence => listed(evidence.split("+").map(kind => EVIDENCE[kind] ?? kind));
const capitalised = text => text.charAt(0).toUpperCase() + text.slice(1);
const statusInWords = status => STATUSES[status] ?? capitalised(status.replaceAll("_", " "));
const fixed = (value, digits = 2) => value?.toFixed(digits) ?? "–";
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** As in "A, B and C", or "A, B, C, D and 7 more". */
function listed(names, room = 5) {
  const shown = names.length > room ? [...names.slice(0, room - 1), `${names.length - room + 1} more`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}

function showGlossary() {
  const entries = [SCORES, MARKS, TERMS, CONFIDENCES].flatMap(Object.values);
  fill(byId("glossary"), ...entries.map(({ title, meaning }) =>
    element("div", {}, element("dt", {}, title), element("dd", {}, meaning))));
}
