// Opens the report on its best model.

async function openReport() {
  const overview = await unpack("overview");
  const show = (job, model) => {
    lists.mark(job, model);
    return panel.show(job, model);
  };
  const choose = async (job, model) => {
    await show(job, model);
    byId("name").focus({ preventScroll: true });
    byId("model").scrollIntoView({ block: "start" });
  };
  const lists = new Lists(overview, choose);
  const panel = new ModelPanel(overview.detailed, show);
  byId("source").textContent = `Made by EGG ${overview.version} with the network ${overview.network.slice(0, 12)}.`;
  byId("sides").textContent = overview.sides ? `QS-best and the confidences are those between two sides (--chains ${overview.sides}).` : "";
  showGlossary();
  if (lists.jobs.length > 0) {
    await show(lists.jobs[0], lists.jobs[0].ranking[0]);
  }
  document.body.ariaBusy = null;
}

openReport();
