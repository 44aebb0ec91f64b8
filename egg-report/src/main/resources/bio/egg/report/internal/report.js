// Names come from users' files, so they reach the page only as text nodes.
const PAGE_ROWS = 25;
const SCORES = { qs_best: "QS-best", tm_score: "TM-score" };
const CONFIDENCES = { iptm: "ipTM", iptm_ptm: "ipTM+pTM" };
const LDDT_BANDS = [[90, "#0053d6", "90+"], [70, "#45b8e8", "70-90"], [50, "#f5cf13", "50-70"],
  [0, "#ff7d45", "under 50"], [-1, "#999999"]];
const CHAIN_COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#777777"];

const byId = id => document.getElementById(id);
const { models, network } = JSON.parse(byId("data").textContent);
const scores = Object.keys(SCORES).filter(score => models.some(model => model[score]));
const viewer = new Viewer(byId("view"), residue => {
  byId("pointed").textContent = residue ? residue.label + (residue.lddt < 0 ? "" : `, lDDT ${residue.lddt}`) : "";
});

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...children);
  return made;
}

const describe = ({ value, low, high }) => `${value.toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})`;

function estimateCell(estimate) {
  if (!estimate) {
    return element("td", {});
  }
  const { value, low, high } = estimate;
  const bar = element("span", { className: "bar" },
    element("span", { style: `left: ${100 * low}%; width: ${100 * (high - low)}%` }),
    element("span", { className: "value", style: `left: ${100 * value}%` }));
  return element("td", { title: describe(estimate) }, value.toFixed(3), bar);
}

/** The folders that all models share say nothing, so the table leaves them out. */
function sharedFolder() {
  let shared = models[0]?.name ?? "";
  for (const { name } of models) {
    while (!name.startsWith(shared)) {
      shared = shared.slice(0, -1);
    }
  }
  return shared.slice(0, Math.max(shared.lastIndexOf("/"), shared.lastIndexOf("\\")) + 1);
}

const folder = sharedFolder();
models.forEach(model => (model.name = model.name.slice(folder.length)));
models.filter(model => !model.status)
  .sort((a, b) => b[scores[0]].value - a[scores[0]].value)
  .forEach((model, index) => (model.rank = index + 1));

const columns = [
  { title: "Rank", first: 1, key: model => model.rank, cell: model => element("td", {}, model.rank ?? "") },
  {
    title: "Model", first: 1, key: model => model.name,
    cell: model => element("td", { className: "name" }, model.name,
      element("span", { className: "failed", title: model.note ?? "" },
        model.status ? ` ${model.status}` : model.note ? " *" : "")),
  },
  ...scores.map(score => (
    { title: SCORES[score], first: -1, key: model => model[score]?.value, cell: model => estimateCell(model[score]) })),
];
for (const [field, title] of Object.entries(CONFIDENCES)) {
  if (models.some(model => typeof model[field] === "number")) {
    columns.push({ title, first: -1, key: model => model[field], cell: model => element("td", {}, model[field]?.toFixed(2) ?? "") });
  }
}

const state = { column: null, direction: 1, start: 0, chosen: null };
const collator = new Intl.Collator("en", { numeric: true });

/** Models with no value come last in either direction. */
function sortBy(column) {
  state.direction = state.column === column ? -state.direction : column.first;
  state.column = column;
  models.sort((first, second) => {
    const [a, b] = [column.key(first), column.key(second)];
    if (a == null || b == null) {
      return (a == null) - (b == null);
    }
    return state.direction * (typeof a === "string" ? collator.compare(a, b) : a - b);
  });
  columns.forEach(each => (each.header.ariaSort = each !== column ? null : state.direction > 0 ? "ascending" : "descending"));
  showPool(0);
}

function showPool(start) {
  const wanted = byId("filter").value.toLowerCase();
  const matching = models.filter(model => model.name.toLowerCase().includes(wanted));
  const shown = matching.slice(start, start + PAGE_ROWS);
  state.start = start;
  shown.forEach(model => (model.row = element("tr", {
    tabIndex: 0,
    className: model === state.chosen ? "chosen" : "",
    onclick: () => choose(model),
    onkeydown: event => { if (event.key === "Enter") choose(model); },
  }, ...columns.map(column => column.cell(model)))));
  byId("pool").tBodies[0].replaceChildren(...shown.map(model => model.row));
  byId("range").textContent = `${Math.min(start + 1, matching.length)}-${start + shown.length} of ${matching.length}`;
  byId("previous").disabled = start === 0;
  byId("next").disabled = start + PAGE_ROWS >= matching.length;
}

/** Equal shares of the probability lie between the quantiles, which are in thousandths. */
function binned(quantiles, bins) {
  const mass = new Array(bins).fill(0);
  for (let step = 1; step < quantiles.length; step++) {
    for (let part = 0.05; part < 1; part += 0.1) {
      const score = (quantiles[step - 1] + part * (quantiles[step] - quantiles[step - 1])) / 1000;
      mass[Math.min(bins - 1, Math.floor(score * bins))]++;
    }
  }
  return mass;
}

function density(score, estimate) {
  const x = value => 10 + 280 * value;
  const mass = binned(estimate.quantiles, 40);
  const most = Math.max(...mass);
  const outline = mass.map((share, bin) => `V${64 - (60 * share) / most}H${x((bin + 1) / mass.length)}`).join("");
  return element("figure", {},
    element("figcaption", {}, `${SCORES[score]} ${describe(estimate)}`),
    svg("svg", { viewBox: "0 0 300 80", role: "img", "aria-label": `Probability density of the true ${SCORES[score]}` },
      svg("path", { d: `M${x(0)} 64${outline}V64Z`, fill: "#8fb3ee", stroke: "#5c88d1" }),
      svg("path", { d: `M${x(estimate.value)} 0V67`, stroke: "#123c8c", "stroke-width": 2 }),
      ...[0, 0.25, 0.5, 0.75, 1].map(tick => svg("text", { x: x(tick), y: 77 }, tick))));
}

function showInterfaces({ interfaces, problem }) {
  const features = interfaces.flatMap(Object.keys);
  const keys = [...new Set(["chains", "accuracy", "pi_score", ...features])];
  const title = key => (key === "pi_score" ? "PI-score" : key.replaceAll("_", " "));
  const row = (tag, texts) => element("tr", {}, ...texts.map(text => element(tag, {}, text)));
  byId("interfaces").replaceChildren(...(interfaces.length
    ? [row("th", keys.map(title)), ...interfaces.map(each => row("td", keys.map(key => each[key] ?? "")))]
    : [row("td", [problem ?? "No two chains touch."])]));
}

/** Writes the legend, and returns the colour of a residue. */
function colouring() {
  const byChain = byId("colouring").value === "chain";
  const chainColour = index => CHAIN_COLOURS[index % CHAIN_COLOURS.length];
  const legend = byChain
    ? state.chosen.details.chains.slice(0, CHAIN_COLOURS.length).map((chain, index) => [chainColour(index), chain.name])
    : LDDT_BANDS.filter(band => band[2]).map(band => band.slice(1));
  byId("legend").replaceChildren(...legend.map(([colour, text]) => element("span", { style: `border-color: ${colour}` }, text)));
  return residue => (byChain ? chainColour(residue.chain) : LDDT_BANDS.find(([least]) => residue.lddt >= least)[1]);
}

function choose(model) {
  state.chosen?.row?.classList.remove("chosen");
  state.chosen = model;
  model.row?.classList.add("chosen");
  const brief = model.status || model.details ? null : "For this model's 3D view and interfaces, raise --details";
  byId("name").textContent = model.name;
  byId("note").textContent = [model.note, brief].filter(Boolean).join(". ");
  byId("densities").replaceChildren(...scores.filter(score => model[score]).map(score => density(score, model[score])));
  byId("details").hidden = !model.details;
  if (model.details) {
    showInterfaces(model.details);
    viewer.show(model.details.chains.flatMap((chain, index) => chain.residues.map(([label, x, y, z, lddt]) => (
      { chain: index, label: `${chain.name}: ${label}`, at: [x / 10, y / 10, z / 10], lddt }))), colouring());
  }
}

for (const column of columns) {
  column.header = element("th", {}, element("button", { onclick: () => sortBy(column) }, column.title));
  byId("pool").tHead.rows[0].append(column.header);
}
byId("filter").oninput = () => showPool(0);
byId("previous").onclick = () => showPool(state.start - PAGE_ROWS);
byId("next").onclick = () => showPool(state.start + PAGE_ROWS);
byId("colouring").onchange = () => viewer.paint(colouring());
const failed = models.filter(model => model.status).length;
byId("summary").textContent = `${models.length - failed} scored${failed ? `, ${failed} failed` : ""}`
  + `${folder ? `, in ${folder}` : ""}${scores.length ? `, ranked by ${SCORES[scores[0]]}` : ""}. Network ${network.slice(0, 12)}.`;
sortBy(columns[0]);
if (models.length) {
  choose(models[0]);
}
