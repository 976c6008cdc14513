import { datasetsToOffer, get, list, post } from "../../lib/api.js";
import { bytes, rough, score, times, words } from "../../lib/format.js";
import { isOver, useLoad } from "../../lib/loading.js";
import { linkTo } from "../../lib/routing.js";
import { html, useState } from "../../lib/view.js";
import { Card, Table } from "../../parts/frames.js";
import { Act, Select } from "../../parts/inputs.js";
import { Loaded, Notice } from "../../parts/states.js";
import { Profile } from "./profile.js";

const MOST_VARIANTS = 10;

/** The model that the others were optimized from comes first. */
async function family(model) {
  const parent = model.origin === "optimized" && (await get(`models/${model.parent}`).catch(unlessGone));
  const root = parent || model;
  // Jobs are read first, so that one which has ended is never seen without what it made.
  const rootJobs = await latestJobs(root);
  const children = (await list("models", { parent: root.id })).filter((one) => one.origin === "optimized");
  const models = [root, ...children.slice(0, MOST_VARIANTS).reverse()];
  const jobs = [rootJobs, ...(await Promise.all(models.slice(1).map(latestJobs)))].flat();
  const profiles = await list("profiles", { id: models.map(({ id }) => id) });
  return {
    variants: models.map((one) => ({
      ...one,
      label: label(one, models),
      profile: profiles.find((row) => row.model === one.id),
    })),
    jobs,
  };
}

function label(model, models) {
  const alike = models.filter((other) => other.precision === model.precision);
  return model.precision.toUpperCase() + (alike.length > 1 ? ` (${alike.indexOf(model) + 1})` : "");
}

async function latestJobs({ id }) {
  const jobs = await list("jobs", { model: id, limit: 10 });
  return ["optimize", "profile"].flatMap((kind) => jobs.find((job) => job.kind === kind) ?? []);
}

function unlessGone(error) {
  if (error.status !== 404) throw error;
}

export function Variants({ model }) {
  const loaded = useLoad(() => family(model), [model.id], { every: ({ jobs }) => (jobs.every(isOver) ? 0 : 1500) });
  const [chosen, setChosen] = useState(model.id);
  const [dataset, setDataset] = useState();
  const datasets = useLoad(() => (model.dataset ? [] : datasetsToOffer()), [model.id]).data ?? [];
  const start = (id, kind, options) => () => post(`models/${id}/${kind}`, options).then(loaded.reload);
  function body({ variants, jobs }) {
    const underWay = (id, kind) => jobs.some((job) => job.spec.model === id && job.kind === kind && !isOver(job));
    const root = variants[0];
    const profiled = variants.filter((one) => one.profile);
    const shown = profiled.find((one) => one.id === chosen) ?? profiled[0];
    const speed = ({ id, profile }) =>
      profile
        ? html`${rough(profile.summary.best?.fps)}<small class="wide">${profile.summary.device_name}</small>`
        : html`<${Act} disabled=${underWay(id, "profile")} does=${start(id, "profile")}>Profile<//>`;
    const columns = [
      [
        "Precision",
        (one) =>
          html`${one.id === model.id ? html`<strong>${one.label}</strong>` : html`<a href=${linkTo(one.id)}>${one.label}</a>`}<small>${one.origin}</small>`,
      ],
      ["Score", (one) => score(one), "num"],
      ["Size", (one) => bytes(one.size), "num"],
      ["FPS", speed, "num"],
      ["Speed", (one) => times(root.profile && one.profile?.speedup), "num wide"],
    ];
    return html`
      <${Card}
        title="Speed and size"
        about="Optimizing looks for an INT8 model that loses at most one point of its validation score."
        tools=${
          root.origin !== "optimized" &&
          html`<div class="row"><${Act} kind="primary" disabled=${underWay(root.id, "optimize")} does=${start(root.id, "optimize", { precision: "int8", dataset: dataset || undefined })}>Optimize to INT8<//></div>`
        }
      >
        ${
          !root.dataset &&
          html`<${Select} label="A dataset to optimize it on" value=${dataset} options=${[["", "Choose…"], ...datasets.map((one) => [one.id, one.name])]} onChange=${setDataset} />`
        }
        <${Table} label="Precisions" rows=${variants} columns=${columns} />
        ${jobs.map(news)}
      <//>
      ${shown && html`<${Profile} key=${shown.profile.job} ...${{ shown, profiled, setChosen }} />`}
    `;
  }
  return html`<${Loaded} from=${loaded}>${body}<//>`;
}

function news(job) {
  const name = html`<a href=${linkTo(job.id)}>${job.kind === "profile" ? "Profiling" : "Optimizing"}</a>`;
  if (job.error) return html`<${Notice}>${name} failed: ${job.error.message}<//>`;
  if (isOver(job))
    return job.result?.optimization?.warnings.map((warning) => html`<${Notice} tone="warn">${warning}<//>`);
  return html`<${Notice} tone="info">${name}: ${job.waiting_for ? `waiting for ${job.waiting_for}` : words(job.phase ?? job.status).toLowerCase()}…<//>`;
}
