// Saving tables and pictures.

function download(name, content) {
  const link = element("a", { download: name, href: URL.createObjectURL(new Blob([content])) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A name for a model's files that every system accepts, and that is safe in a command. */
function stemOf(model) {
  return model.label.replace(/(\.(pdb|ent|cif|mmcif|bcif))?(\.(gz|zst))?(?=$|, model)/i, "")
    .replace(/[^A-Za-z0-9]+/g, "_").slice(-80).replace(/^_|_$/g, "") || "model";
}

/** As in EGG's other tables, text that a spreadsheet would take for a formula gets an apostrophe. */
function csvCell(value) {
  if (typeof value !== "string") {
    return value ?? "NA";
  }
  return `"${value.replace(/^(?=[' ]*[=+\-@\t\r])/, "'").replaceAll('"', '""')}"`;
}

/** The byte order mark tells Excel that the text is UTF-8. */
function saveTable(name, fields, rows) {
  const lines = [fields, ...rows.map(row => fields.map(field => csvCell(row[field])))];
  download(name, `\ufeff${lines.map(cells => `${cells.join(",")}\r\n`).join("")}`);
}

/** The view as it stands, on white, with the model's name and the legend below it. */
function savePicture(model, explorer) {
  const [fineness, margin, lineHeight, swatch] = [3, 12, 20, 16];
  const font = "12px system-ui, sans-serif";
  const view = element("canvas", {});
  explorer.viewer.paint(view, fineness);
  const [width, viewHeight] = [view.width / fineness, view.height / fineness];
  const picture = element("canvas", {});
  const pen = Object.assign(picture.getContext("2d"), { font });
  let [x, y] = [margin, viewHeight + 2 * lineHeight];
  const keys = explorer.legend().map(([colour, text]) => {
    const room = swatch + pen.measureText(text).width + margin;
    [x, y] = x > margin && x + room > width ? [margin + room, y + lineHeight] : [x + room, y];
    return { colour, text, left: x - room, bottom: y };
  });
  Object.assign(picture, { width: view.width, height: fineness * (y + margin) });
  pen.scale(fineness, fineness);
  Object.assign(pen, { font, fillStyle: "#fff" }).fillRect(0, 0, width, y + margin);
  pen.drawImage(view, 0, 0, width, viewHeight);
  const write = (text, left, bottom) => Object.assign(pen, { fillStyle: "#1b2330" }).fillText(text, left, bottom, width - margin - left);
  write(`${model.label} · ${explorer.colouring().title}`, margin, viewHeight + lineHeight);
  for (const { colour, text, left, bottom } of keys) {
    Object.assign(pen, { fillStyle: colour }).fillRect(left, bottom - 10, 11, 11);
    write(text, left + swatch, bottom);
  }
  picture.toBlob(blob => download(`${stemOf(model)}.png`, blob));
}
