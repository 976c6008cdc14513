import { find } from "../lib/api.js";
import { shortId } from "../lib/format.js";
import { isOver, useLoad } from "../lib/loading.js";
import { lookUp } from "../lib/records.js";
import { hasPage, linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Chart } from "../parts/chart.js";
import { Card, Heading, Status, Table } from "../parts/frames.js";
import { idTail, Ref } from "../parts/refs.js";
import { areComparable, intervalText, ScoreCell } from "../parts/scores.js";
import { Empty, Loaded, Notice } from "../parts/states.js";
import { loadMetrics, scoreAxis, trainingLoss, validationScores } from "./job/curves.js";
import { startsFrom, timeRun } from "./job/naming.js";

export const MOST_OVERLAID = 8; // the number of colours

const nameOf = async ({ spec }) => (spec.try_candidates ? "candidates" : startsFrom(spec, hasPage(spec.model) && (await lookUp(spec.model))));

/** Returns null for a job that has been deleted. */
async function load(id) {
  const job = await find(`jobs/${encodeURIComponent(id)}`);
  if (!job) return null;
  const start = await nameOf(job);
  return { ...job, start, name: `${start} ${idTail(id)}`, metrics: await loadMetrics(job.id) };
}

export function Overlay({ query }) {
  const ids = query.getAll("id");
  const loaded = useLoad(() => Promise.all(ids.map(load)), ids, {
    every: (found) => (found.filter(Boolean).every(isOver) ? 0 : 2000),
  });
  function body(found) {
    const jobs = found.filter(Boolean);
    const gone = ids.filter((_, at) => !found[at]);
    return html`
      ${gone.length > 0 && html`<${Notice} tone="warn">Left out because they have been deleted: ${gone.map(shortId).join(", ")}.<//>`}
      ${jobs.length ? html`<${SideBySide} jobs=${jobs} />` : html`<${Empty} title="No jobs to show"><a href="#/jobs">Tick some in the list</a><//>`}
    `;
  }
  return html`<${Heading} title="Jobs side by side" /><${Loaded} from=${loaded}>${body}<//>`;
}

/** Returns why the jobs' scores and curves cannot be ranked, if they cannot. */
function caution(jobs) {
  if (new Set(jobs.map((job) => job.spec.dataset)).size > 1) return "These jobs trained on different datasets";
  return !areComparable(jobs.map((job) => job.result)) && "These jobs were scored on different images";
}

/** Returns the job with the best final score, and then those whose intervals reach into its own. */
function contenders(jobs) {
  const [best, ...others] = jobs.filter((job) => job.result?.score?.interval).sort((a, b) => b.result.score.value - a.result.score.value);
  return [best, ...others.filter((job) => job.result.score.interval[1] >= best.result.score.interval[0])];
}

const scoreCell = (score) => html`<${ScoreCell} score=${score} />${score?.interval && html`<small>${intervalText(score.interval, score.metric)}</small>`}`;

function SideBySide({ jobs }) {
  const series = (points) => jobs.map(({ name, metrics }) => ({ name, points: points(metrics) }));
  const planned = jobs.filter((job) => job.plan);
  const options = new Set(planned.flatMap((job) => Object.keys(job.plan)));
  const differing = [...options].filter((name) => new Set(planned.map((job) => job.plan[name]?.value)).size > 1);
  const name = (job) =>
    html`<a href=${linkTo(job.id)}><i class="swatch" style=${{ background: `var(--series-${(jobs.indexOf(job) % MOST_OVERLAID) + 1})` }} />${job.name}</a>`;
  const results = [
    ["Job", name, "whole"],
    ["Dataset", (job) => html`<${Ref} id=${job.spec.dataset} />`],
    ["Status", (job) => html`<${Status} of=${job.status} />`],
    ["Validation", (job) => scoreCell(job.result?.validation_score), "num"],
    ["Final score", (job) => scoreCell(job.result?.score), "num"],
    ["Time working", (job) => html`${timeRun(job)}<small>${job.environment?.device_name}</small>`, "num"],
  ];
  const others = { dataset: (job) => idTail(job.spec.dataset), model: ({ start, spec }) => (hasPage(spec.model) ? `${start} ${idTail(spec.model)}` : start), seed: (job) => job.spec.seed };
  const differences = [
    ...Object.entries(others).filter(([, value]) => new Set(jobs.map(value)).size > 1),
    ...differing.map((option) => [option, (job) => String(job.plan?.[option]?.value ?? "–")]),
  ];
  const why = caution(jobs);
  const [best, ...close] = contenders(jobs);
  return html`
    ${why && html`<${Notice} tone="warn">${why}, so a higher score or curve does not mean a better model. To compare two models on the same images, use “Compare with another model” on a model's page.<//>`}
    ${!why && close.length > 0 && html`<${Notice} tone="info">The interval of ${best.name} overlaps that of ${close.map((job) => job.name).join(" and of ")}, so any lead may be chance. “Compare with another model”, on a model's page, tests two models image by image.<//>`}
    <${Card} title="Results"><${Table} stacks label="Results" rows=${jobs} columns=${results} /><//>
    <div class="pair even">
      <${Card} title="Training loss"><${Chart} label="Training loss by step" x="Step" series=${series(trainingLoss)} fromZero /><//>
      <${Card} title="Validation score" about="In the metric that the table names for each job."><${Chart} label="Validation score by epoch" ...${scoreAxis()} series=${series(validationScores)} /><//>
    </div>
    <${Card} title="How they differ">
      ${
        differences.length
          ? html`<${Table} stacks label="Differences" rows=${jobs} columns=${[["Job", name, "whole"], ...differences.map((column) => [...column, "num"])]} />`
          : html`<p class="muted">They have the same dataset and the same options.</p>`
      }
    <//>
  `;
}
