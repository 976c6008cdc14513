import { post } from "../../lib/api.js";
import { useForm } from "../../lib/drafts.js";
import { bytes, modelOrigin, rough, times } from "../../lib/format.js";
import { isOver, useLoad } from "../../lib/loading.js";
import { linkTo } from "../../lib/routing.js";
import { html, useState } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { useDatasetChoice } from "../../parts/dataset-choice.js";
import { Card, Table } from "../../parts/frames.js";
import { JobNews } from "../../parts/job-news.js";
import { Ref } from "../../parts/refs.js";
import { areComparable, basisText, changeText, Score } from "../../parts/scores.js";
import { Loaded, Notice, prose } from "../../parts/states.js";
import { loadFamily } from "./family.js";
import { Profile } from "./profile.js";

export function Variants({ model }) {
  const loaded = useLoad(() => loadFamily(model), [model.id], { every: ({ jobs }) => (jobs.every(isOver) ? 0 : 1500) });
  return html`<${Loaded} from=${loaded}>${(family) => html`<${Family} model=${model} reload=${loaded.reload} ...${family} />`}<//>`;
}

function Family({ model, variants, jobs, reload }) {
  const root = variants[0];
  const [chosen, setChosen] = useState(model.id);
  const [, field] = useForm(`optimize ${root.id}`);
  const [dataset, choice] = useDatasetChoice("A dataset to optimize it on", root, field("dataset"));
  const start = (id, kind, options) => () => post(`models/${id}/${kind}`, options, { seen: jobs.map((job) => job.id) }).then(reload);
  const underWay = (id, kind) => jobs.some((job) => job.spec.model === id && job.kind === kind && !isOver(job));
  const profiled = variants.filter((one) => one.profile);
  const shown = profiled.find((one) => one.id === chosen) ?? profiled[0];
  const measure = ({ id, profile }) =>
    html`<${Act} disabled=${underWay(id, "profile")} does=${start(id, "profile")}>${profile ? "Measure again" : "Profile"}<//>`;
  const columns = [
    [
      "Precision",
      (one) =>
        html`${one.id === model.id ? html`<strong>${one.label}</strong>` : html`<a href=${linkTo(one.id)}>${one.label}</a>`}<small>${modelOrigin(one)}</small>`,
    ],
    ["Score", (one) => html`<${Score} of=${one} />${one.dataset && html`<small>of <${Ref} id=${one.dataset} /></small>`}`, "num"],
    variants.some((one) => one.optimization) && ["Against its parent", change, "num"],
    ["Size", (one) => bytes(one.size), "num"],
    ["FPS", ({ profile }) => (profile ? html`${rough(profile.summary.best?.fps)}<small>${profile.summary.device_name}</small>` : "–"), "num"],
    ["Speed", (one) => speed(one.profile, root.profile), "num"],
    ["", measure, "num"],
  ];
  return html`
    <${Card} title="Speed and size" about="Optimizing looks for an INT8 model that loses at most one point of its validation score, and is no slower.">
      <${Table} stacks label="Precisions" rows=${variants} columns=${columns} />
      ${
        !areComparable(variants) &&
        html`<${Notice} tone="warn">These scores are of different images, so do not compare them with each other. “Against its parent” is measured on the same images.<//>`
      }
      ${variants.map((one) => accuracyWarnings(one).map((text) => html`<${Notice} tone="warn"><strong>${one.label}:</strong> ${prose(text)}<//>`))}
      ${jobs.map((job) => html`<${JobNews} job=${job} name=${job.kind === "profile" ? "Profiling" : "Optimizing"} />`)}
      ${
        root.origin !== "optimized" &&
        html`<div class="row foot">
          ${choice}
          <${Act} kind="primary" disabled=${!dataset || underWay(root.id, "optimize")} does=${start(root.id, "optimize", { precision: "int8", dataset })}>Optimize to INT8<//>
        </div>`
      }
    <//>
    ${shown && html`<${Profile} key=${shown.profile.job} ...${{ shown, profiled, setChosen }} />`}
  `;
}

/** A model keeps its own warnings. For one that release 0.1.0 made, only its job has them. */
function accuracyWarnings({ warnings, optimization }) {
  const own = warnings.filter(({ code }) => code === "optimization").map(({ message }) => message);
  return own.length ? own : (optimization?.warnings ?? []);
}

function change({ optimization }) {
  const measured = optimization?.test ?? optimization?.validation;
  const time = optimization?.milliseconds && `${rough(optimization.milliseconds)} ms an image, against ${rough(optimization.parent_milliseconds)}`;
  return measured ? html`${changeText(measured.drop)}<small>on the same ${basisText(measured.score)}</small>${time && html`<small>${time}</small>`}` : "–";
}

/** A ratio is shown only between two measurements that were made alike. */
function speed(profile, baseline) {
  if (!profile) return "–";
  if (profile.summary.busy_cores) return html`<span class="caution">Not reliable</span><small>measured on a busy host</small>`;
  if (!baseline) return "–";
  if (baseline.summary.busy_cores) return html`–<small>the first row was measured on a busy host</small>`;
  if (baseline.summary.device_name !== profile.summary.device_name) return html`–<small>measured on another device</small>`;
  return times(profile.speedup);
}
