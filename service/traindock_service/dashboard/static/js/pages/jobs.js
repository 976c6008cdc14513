import { moment, score, words } from "../lib/format.js";
import { isOver, usePage } from "../lib/loading.js";
import { go, link, linkTo } from "../lib/routing.js";
import { html, useState } from "../lib/view.js";
import { DatasetRef } from "../parts/dataset-ref.js";
import { Card, Heading, Status, Table } from "../parts/frames.js";
import { Select, TextField } from "../parts/inputs.js";
import { Empty, Paged } from "../parts/states.js";
import { jobTitle, shareDone, timeRun } from "./job/naming.js";

const FILTERS = {
  status: ["queued", "running", "paused", "succeeded", "failed", "cancelled"],
  kind: ["train", "comparison", "optimize", "profile", "evaluate", "ship", "import", "review", "promote", "label"],
};
const MOST_OVERLAID = 8;

export function Jobs({ query }) {
  const filter = Object.fromEntries(["status", "kind", "model", "metadata"].map((name) => [name, query.get(name)]));
  const page = usePage("jobs", filter, { every: ({ data }) => (data.every(isOver) ? 5000 : 1500) });
  const [chosen, setChosen] = useState([]);
  const setter = (name) => (value) => go(link("jobs", { ...filter, [name]: value }));
  const tick = ({ id, kind }) =>
    kind === "train" &&
    html`<input
      type="checkbox"
      aria-label="Overlay ${id}"
      checked=${chosen.includes(id)}
      disabled=${!chosen.includes(id) && chosen.length === MOST_OVERLAID}
      onChange=${(event) => setChosen(event.target.checked ? [...chosen, id] : chosen.filter((other) => other !== id))}
    />`;
  const columns = [
    [html`<span class="unseen">Overlay</span>`, tick, "tick"],
    [
      "Job",
      (job) => html`<a href=${linkTo(job.id)}>${jobTitle(job)}</a><small class="id">…${job.id.slice(-6)}</small>`,
    ],
    ["Dataset", ({ spec }) => html`<${DatasetRef} id=${spec.dataset} />`, "wide"],
    [
      "Status",
      (job) =>
        html`<${Status} of=${job.status} />${job.status === "running" && html`<progress aria-label="Progress" value=${shareDone(job)} />`}`,
    ],
    ["Score", (job) => score(job.result), "num"],
    ["Time", timeRun, "num wide"],
    ["Created", (job) => moment(job.created_at), "num wide"],
  ];
  const empty = Object.values(filter).some(Boolean)
    ? html`<${Empty} title="No job matches"><a href="#/jobs">Clear the filters</a><//>`
    : html`<${Empty} title="No jobs yet"><a href="#/">Train your first model</a><//>`;
  return html`
    <${Heading} title="Jobs" about="Tick two or more to see their curves on one chart.">
      <button disabled=${chosen.length < 2} onClick=${() => go(link("overlay", { id: chosen }))}>Overlay${chosen.length > 1 && ` ${chosen.length}`}</button>
      <a class="button primary" href="#/">New job</a>
    <//>
    <${Card}>
      <div class="fields">
        ${Object.entries(FILTERS).map(
          ([name, values]) =>
            html`<${Select} label=${words(name)} value=${filter[name]} options=${[["", "Any"], ...values.map((one) => [one, words(one)])]} onChange=${setter(name)} />`,
        )}
        ${[
          ["model", "resnet50"],
          ["metadata", "key=value"],
        ].map(
          ([name, example]) =>
            html`<${TextField} label=${words(name)} placeholder=${example} value=${filter[name]} onChange=${setter(name)} />`,
        )}
      </div>
      <${Paged} from=${page} empty=${empty}>${(rows) => html`<${Table} label="Jobs" ...${{ rows, columns }} />`}<//>
    <//>
  `;
}
