// The kinds of column that the page's tables share.

const tag = (tone, text, title = "") => element("span", { className: `tag ${tone}`, title }, text);

function numberColumn(field, { title, meaning, digits, lowIsGood }) {
  return { title, meaning, ascending: lowIsGood, key: row => row[field], cell: row => fixed(row[field], digits) };
}

const intervalOf = (model, score) => `${fixed(model[SCORES[score].low])} to ${fixed(model[SCORES[score].high])}`;

/** An estimate on a scale from 0 to 1, with its 90% interval. */
function estimateBar(model, score) {
  const [value, low, high] = [score, SCORES[score].low, SCORES[score].high].map(field => 100 * model[field]);
  const label = `90% interval ${intervalOf(model, score)}`;
  return element("span", { className: "bar", role: "img", ariaLabel: label, title: label },
    element("span", { style: `left: ${low}%; width: ${high - low}%` }),
    element("span", { className: "value", style: `left: ${value}%` }));
}

const SCORE_COLUMNS = Object.entries(SCORES).map(([score, words]) => ({
  ...numberColumn(score, words),
  cell: model => span("estimate", fixed(model[score]), model[score] != null && estimateBar(model, score)),
}));

const CONFIDENCE_COLUMNS = Object.entries(CONFIDENCES).filter(([, words]) => words.listed)
  .map(([field, words]) => numberColumn(field, words));

/** A path on one line. Where room is short, it keeps the start of the folder and the end of the file's name. */
function pathLine(path, ...after) {
  const cut = Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\"), 0);
  return element("span", { className: "path", title: path },
    span("folder", path.slice(0, cut)), span("file", element("bdi", { dir: "ltr" }, path.slice(cut))), ...after);
}

const labelColumn = title => ({ title, heading: true, ascending: true, key: row => row.label, cell: row => row.label });

function nameColumn(title) {
  return { ...labelColumn(title), cell: row => pathLine(row.label, row.note != null && tag("plain", "note", row.note)) };
}
