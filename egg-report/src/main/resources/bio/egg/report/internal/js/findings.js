// What is said of the chosen model in numbers, sentences and small tables.

function verdictTag(value) {
  return value < WRONG ? tag("poor", "probably wrong") : value < UNCERTAIN && tag("fair", "uncertain");
}

const whyUnjudged = pair => (pair.contacts > 0 ? "nucleic acid" : pair.accuracy != null ? "barely touch" : "apart");

const INTERFACE_COLUMNS = [
  labelColumn("Chains"),
  {
    ...TERMS.accuracy, ascending: true, key: pair => pair.accuracy,
    cell: pair => span("estimate", fixed(pair.accuracy), pair.judged ? verdictTag(pair.accuracy) : tag("plain", whyUnjudged(pair))),
  },
  numberColumn("contacts", { ...TERMS.contacts, digits: 0 }),
  numberColumn("iptm", CONFIDENCES.iptm),
  numberColumn("ipsae", CONFIDENCES.ipsae),
  numberColumn("pi_score", { ...TERMS.pi_score, digits: 1 }),
];

const STRETCH_COLUMNS = [
  labelColumn("Residues"),
  { ...TERMS.lddt, ascending: true, key: stretch => stretch.lddt, cell: ({ lddt }) => span("estimate", fixed(lddt), verdictTag(lddt)) },
  { title: "Length", key: stretch => stretch.residues.length, cell: stretch => stretch.residues.length },
  numberColumn("plddt", { ...TERMS.plddt, digits: 0, lowIsGood: true }),
];

/** Equal shares of the probability lie between the quantiles. */
function density(quantiles, value, title) {
  const bins = 40;
  const mass = new Array(bins).fill(0);
  for (let step = 1; step < quantiles.length; step++) {
    for (let part = 0.05; part < 1; part += 0.1) {
      mass[Math.min(bins - 1, Math.floor(bins * (quantiles[step - 1] + part * (quantiles[step] - quantiles[step - 1]))))]++;
    }
  }
  const outline = mass.map((share, bin) => `L${bin + 0.5} ${1 - share / most(mass)}`).join("");
  return span("density",
    svg("svg", { viewBox: `0 0 ${bins} 1`, preserveAspectRatio: "none", role: "img", "aria-label": `How likely each true ${title} is` },
      svg("path", { d: `M0 1${outline}L${bins} 1Z` }), svg("path", { class: "value", d: `M${bins * value} 0V1` })),
    span("scale", ...["0", "0.5", "1"].map(tick => span("", tick))));
}

function scoreTiles(model, details) {
  return Object.entries(SCORES).filter(([score]) => model[score] != null).map(([score, { title, meaning }]) =>
    element("div", { className: "tile", title: meaning },
      span("figure", span("title", title), element("b", {}, fixed(model[score])), span("muted", intervalOf(model, score))),
      details ? density(details.quantiles[score], model[score], title) : estimateBar(model, score)));
}

const fact = (title, text, meaning = "") => element("div", { title: meaning }, element("dt", {}, title), element("dd", {}, text));

function confidenceFacts(row) {
  return Object.entries(CONFIDENCES).filter(([field]) => row[field] != null)
    .map(([field, { title, digits, meaning }]) => fact(title, fixed(row[field], digits), meaning));
}

function interfaceFacts(pair) {
  const features = Object.entries(pair.features ?? {}).map(([feature, value]) => fact(FEATURES[feature] ?? feature, value));
  return [...confidenceFacts(pair), ...features];
}

/** The answer to "where is this model wrong?", as a tone and a few sentences. */
function findingsOf(molecule) {
  if (!molecule.hasLddt) {
    const text = molecule.protein.at(-1).chain === 0
      ? "This model has only one protein chain, so EGG makes no estimates. What is shown is the predictor's own confidence."
      : "The network that was used gives no estimates for interfaces or residues.";
    return { tone: "plain", text };
  }
  const touching = molecule.judged;
  const wrong = molecule.wrongInterfaces();
  const uncertain = touching.filter(pair => pair.accuracy >= WRONG && pair.accuracy < UNCERTAIN);
  const loose = molecule.looseChains();
  const poor = molecule.protein.filter(residue => residue.stretch && residue.lddt < WRONG).length;
  const are = (pairs, verdict) => pairs.length > 0
    && `The interface${pairs.length > 1 ? "s" : ""} ${listed(pairs.map(pair => pair.label))} ${pairs.length > 1 ? "are" : "is"} ${verdict}.`;
  const sentences = [
    touching.length === 0 && (molecule.details.betweenSides ? "The two sides do not touch." : "No two protein chains touch."),
    are(wrong, "probably wrong"),
    are(uncertain, "uncertain"),
    touching.length > 0 && wrong.length + uncertain.length === 0 && `${touching.length > 1 ? "All interfaces look" : "The interface looks"} right.`,
    touching.length > 0 && loose.length > 0 && `No reliable interface holds chain${loose.length > 1 ? "s" : ""} ${listed(loose)} to the rest.`,
    poor > 0 && `${poor.toLocaleString("en")} of ${counted(molecule.protein.length, "residue")} ${poor > 1 ? "are" : "is"} probably misplaced or disordered.`,
  ];
  return { tone: wrong.length || loose.length || !touching.length ? "poor" : uncertain.length ? "fair" : "good", text: sentences.filter(Boolean).join(" ") };
}

function describeResidue({ label, kind, lddt, plddt, worstInterface }) {
  return [
    label,
    kind !== "protein" && "not scored",
    lddt != null && `expected lDDT ${fixed(lddt)}`,
    plddt != null && `pLDDT ${fixed(plddt, 0)}`,
    worstInterface && `in ${worstInterface.label}, accuracy ${fixed(worstInterface.accuracy)}`,
  ].filter(Boolean).join(" · ");
}
