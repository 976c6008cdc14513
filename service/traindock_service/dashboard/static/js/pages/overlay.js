import { get } from "../lib/api.js";
import { score } from "../lib/format.js";
import { isOver, useLoad } from "../lib/loading.js";
import { linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Chart } from "../parts/chart.js";
import { Card, Heading, Status, Table } from "../parts/frames.js";
import { Empty, Loaded } from "../parts/states.js";
import { loadMetrics, TOP1_AXIS, trainingLoss, validationScores } from "./job/curves.js";
import { timeRun } from "./job/naming.js";

async function load(id) {
  const job = await get(`jobs/${encodeURIComponent(id)}`);
  const subject = job.spec.try_candidates ? "candidates" : job.spec.model.slice(0, 20);
  return { ...job, name: `${subject} …${id.slice(-6)}`, metrics: await loadMetrics(job.id) };
}

export function Overlay({ query }) {
  const ids = query.getAll("id");
  const jobs = useLoad(() => Promise.all(ids.map(load)), ids, { every: (found) => (found.every(isOver) ? 0 : 2000) });
  return html`
    <${Heading} title="Jobs side by side" />
    ${
      ids.length
        ? html`<${Loaded} from=${jobs}>${(found) => html`<${SideBySide} jobs=${found} />`}<//>`
        : html`<${Empty} title="No jobs are chosen"><a href="#/jobs">Tick some in the list</a><//>`
    }
  `;
}

function SideBySide({ jobs }) {
  const series = (points) => jobs.map(({ name, metrics }) => ({ name, points: points(metrics) }));
  const planned = jobs.filter((job) => job.plan);
  const options = new Set(planned.flatMap((job) => Object.keys(job.plan)));
  const differing = [...options].filter((name) => new Set(planned.map((job) => job.plan[name]?.value)).size > 1);
  const columns = [
    [
      "Job",
      (job) =>
        html`<a href=${linkTo(job.id)}><i class="swatch" style=${{ background: `var(--series-${(jobs.indexOf(job) % 8) + 1})` }} />${job.name}</a>`,
      "whole",
    ],
    ["Status", (job) => html`<${Status} of=${job.status} />`],
    ["Score", (job) => score(job.result), "num"],
    ["Time", timeRun, "num"],
    ...differing.map((name) => [name, (job) => String(job.plan?.[name]?.value ?? "–"), "num"]),
  ];
  return html`
    <div class="pair even">
      <${Card} title="Training loss"><${Chart} label="Training loss by step" x="Step" series=${series(trainingLoss)} fromZero /><//>
      <${Card} title="Validation accuracy" about="Top-1 or, with several labels an image, mAP."><${Chart} label="Validation score by epoch" ...${TOP1_AXIS} series=${series(validationScores)} /><//>
    </div>
    <${Card} title="How they differ"><${Table} label="Jobs" rows=${jobs} columns=${columns} /><//>
  `;
}
