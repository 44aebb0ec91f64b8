// The top of the page: the summary, and the lists of jobs, of one job's models, and of what was not scored.

const callTag = ({ call }) => call && tag(CALLS[call].tone, call);

const JOB_COLUMNS = [
  numberColumn("place", { title: "#", digits: 0, lowIsGood: true }),
  nameColumn("Job"),
  {
    ...TERMS.call, ascending: true, key: job => (job.call ? Object.keys(CALLS).indexOf(job.call) : null),
    cell: job => callTag(job) ?? "–",
  },
  ...SCORE_COLUMNS,
  numberColumn("models", { title: "Models", digits: 0 }),
  numberColumn("agreement", TERMS.agreement),
  ...CONFIDENCE_COLUMNS,
];

const MODEL_COLUMNS = [
  numberColumn("rank", { title: "Rank", digits: 0, lowIsGood: true }),
  nameColumn("Model"),
  ...SCORE_COLUMNS,
  numberColumn("cluster", { ...TERMS.cluster, digits: 0, lowIsGood: true }),
  numberColumn("cluster_size", { title: "Models in it", digits: 0 }),
  ...CONFIDENCE_COLUMNS,
];

const FAILURE_COLUMNS = [
  { ...labelColumn("File"), cell: failure => pathLine(failure.label) },
  {
    title: "Why", ascending: true, key: failure => failure.status,
    cell: ({ status, note }) => span("reason", element("b", {}, `${statusInWords(status)}: `), note, " ", element("code", {}, status)),
  },
];

/** The folder in which all of some paths lie. It says nothing about any one of them, so the lists leave it out. */
function sharedFolder(paths) {
  let shared = paths[0] ?? "";
  for (const path of paths) {
    while (!path.startsWith(shared)) {
      shared = shared.slice(0, -1);
    }
  }
  return shared.slice(0, Math.max(shared.lastIndexOf("/"), shared.lastIndexOf("\\")) + 1);
}

/** Gives each row a short `label`. Models that share a file are told apart by their numbers. */
function labelRows(rows) {
  const folder = sharedFolder(rows.map(row => row.model));
  const numbered = new Set(rows.filter(row => row.model_number > 1).map(row => row.model));
  rows.forEach(row => (row.label = row.model.slice(folder.length) + (numbered.has(row.model) ? `, model ${row.model_number}` : "")));
  return folder;
}

/** A job is labelled by the last part of its path, unless two jobs would then look alike. */
function labelJobs(jobs) {
  const folder = sharedFolder(jobs.map(job => job.target));
  const ends = jobs.map(job => job.target.split(/[/\\]/).at(-1));
  const distinct = new Set(ends).size === jobs.length;
  jobs.forEach((job, index) => (job.label = (distinct ? ends[index] : job.target.slice(folder.length)) || job.target));
  return folder;
}

/** The best model of each cluster. */
function clusterHeads(models) {
  const seen = new Set();
  return models.filter(({ cluster }) => !seen.has(cluster) && seen.add(cluster));
}

function showSummary(jobs, failures) {
  const models = jobs.reduce((sum, job) => sum + job.models, 0);
  const tally = Object.entries(CALLS).map(([call, { tone }]) => tag(tone, `${jobs.filter(job => job.call === call).length.toLocaleString("en")} ${call}`));
  const [only] = jobs;
  fill(byId("summary"),
    ...(jobs.length === 0 ? ["No model could be scored."]
      : jobs.length > 1 ? [`${counted(jobs.length, "job")} with ${counted(models, "model")}`, ...tally]
        : [`${counted(models, "model")} in ${counted(clusterHeads(only.ranking).length, "cluster")}`, callTag(only)]),
    failures.length > 0 && element("a", { className: "tag plain", href: "#failures" }, `${failures.length.toLocaleString("en")} not scored`));
  byId("verdict").textContent = jobs.length === 0 ? "" : [
    jobs.length === 1 && CALLS[only.call]?.sentence,
    jobs.length === 1 && only.agreement != null && `The models' agreement is ${fixed(only.agreement)}, on a scale from 0 to 1.`,
    "The scores are estimates from 0 (wrong) to 1 (right), and the bars show their 90% intervals.",
    "A credible pose is not a measurement of binding.",
  ].filter(Boolean).join(" ");
}

class Lists {
  /** `onChoose` gets a job and one of its models. */
  constructor({ jobColumns, modelColumns, jobs, failures }, onChoose) {
    const named = (columns, { cells, ...rest }) => Object.assign(rest, Object.fromEntries(columns.map((column, index) => [column, cells[index]])));
    this.jobs = jobs.map((job, index) => {
      const ranking = job.ranking.map(model => named(modelColumns, model));
      const folder = labelRows(ranking.flatMap(model => [model, ...model.copies]));
      return { ...named(jobColumns, job), ranking, folder, place: index + 1 };
    });
    const folder = labelJobs(this.jobs);
    byId("jobs-folder").textContent = folder && `In ${folder}`;
    this.jobTable = new Table(byId("job-table"), { pageRows: 15, onChoose: job => onChoose(job, job.ranking[0]) });
    this.modelTable = new Table(byId("model-table"), { pageRows: 10, onChoose: model => onChoose(this.job, model) });
    byId("job-filter").oninput = () => this.showJobs();
    byId("model-filter").oninput = byId("grouping").onchange = () => this.showModels();
    byId("save-jobs").onclick = () => saveTable("jobs.csv", jobColumns, this.jobs);
    byId("save-models").onclick = () => saveTable("models.csv", modelColumns, [...this.jobs.flatMap(job => job.ranking), ...failures]);
    byId("jobs").hidden = this.jobs.length < 2;
    byId("models").hidden = this.jobs.length === 0;
    byId("failures").hidden = failures.length === 0;
    byId("grouping").elements.shown.value = this.jobs.length === 1 ? "clusters" : "all";
    labelRows(failures);
    new Table(byId("failure-table"), { pageRows: 10 }).show(FAILURE_COLUMNS, failures);
    showSummary(this.jobs, failures);
    this.showJobs();
  }

  static matching(rows, filter, textOf) {
    const wanted = byId(filter).value.trim().toLowerCase();
    return rows.filter(row => textOf(row).toLowerCase().includes(wanted));
  }

  showJobs() {
    this.jobTable.show(JOB_COLUMNS, Lists.matching(this.jobs, "job-filter", job => job.label));
  }

  /** A search looks through all models, as the one that is wanted may not be the best of its cluster. */
  showModels() {
    const clusters = byId("grouping").elements.shown.value === "clusters" && !byId("model-filter").value;
    const models = clusters ? clusterHeads(this.job.ranking) : this.job.ranking;
    this.modelTable.show(MODEL_COLUMNS, Lists.matching(models, "model-filter", model => [model, ...model.copies].map(file => file.label).join("\n")));
  }

  mark(job, model) {
    if (job !== this.job) {
      this.job = job;
      byId("models-title").textContent = this.jobs.length > 1 ? `Models of ${job.label}` : "Models";
      byId("models-folder").textContent = job.folder && `In ${job.folder}`;
      byId("model-filter").value = "";
      this.showModels();
    }
    this.jobTable.mark(job);
    this.modelTable.mark(model);
  }
}
