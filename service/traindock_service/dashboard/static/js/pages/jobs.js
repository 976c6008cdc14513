import { list, listAll } from "../lib/api.js";
import { useDraft } from "../lib/drafts.js";
import { moment, words } from "../lib/format.js";
import { isOver, useLoad, usePage, useSettled } from "../lib/loading.js";
import { go, link, linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Card, Heading, Status, Table } from "../parts/frames.js";
import { Select, TextField } from "../parts/inputs.js";
import { idTail, Ref } from "../parts/refs.js";
import { Score } from "../parts/scores.js";
import { Empty, Loaded, Notice, Paged } from "../parts/states.js";
import { jobTitle, outcome, shareDone, takesSteps, timeRun } from "./job/naming.js";
import { MOST_OVERLAID } from "./overlay.js";

const FILTERS = {
  status: ["queued", "running", "paused", "succeeded", "failed", "cancelled"],
  kind: ["train", "comparison", "optimize", "profile", "evaluate", "ship", "export", "import", "review", "promote", "label", "line", "inbox"],
};
const MOST_MATCHES = 20;

/** The service filters by one exact name or id. Returns those of the backbones and models that have `text` in them. */
async function modelsMatching(text) {
  const [backbones, models] = await Promise.all([list("backbones"), listAll("models")]);
  const plain = (name) => name.toLowerCase().replace(/[\s_-]/g, "");
  const matches = (one) => [one.name, one.id].some((name) => name && plain(name).includes(plain(text)));
  const found = [...backbones, ...models].filter(matches).map((one) => one.id ?? one.name);
  return found.length ? found : [text]; // which may be a deleted model's id
}

export function Jobs({ query }) {
  const filter = Object.fromEntries(["status", "kind", "model", "metadata"].map((name) => [name, query.get(name)]));
  const settled = useSettled(filter);
  const models = useLoad(() => (settled.model ? modelsMatching(settled.model) : [null]), [settled.model]);
  const [chosen, setChosen] = useDraft("overlaid", []);
  const setter = (name) => (value) => location.replace(link("jobs", { ...filter, [name]: value }));
  function overlay() {
    go(link("overlay", { id: chosen }));
    setChosen([]);
  }
  return html`
    <${Heading} title="Jobs" about="Tick two or more to see their curves on one chart.">
      ${chosen.length > 0 && html`<button onClick=${() => setChosen([])}>Untick all</button>`}
      <button disabled=${chosen.length < 2} onClick=${overlay}>Overlay${chosen.length > 1 && ` ${chosen.length}`}</button>
      <a class="button primary" href="#/">New job</a>
    <//>
    <${Card}>
      <div class="fields">
        ${Object.entries(FILTERS).map(
          ([name, values]) =>
            html`<${Select} label=${words(name)} value=${filter[name]} options=${[["", "Any"], ...values.map((one) => [one, words(one)])]} onChange=${setter(name)} />`,
        )}
        <${TextField} label="Backbone or model" placeholder="resnet" value=${filter.model} onChange=${setter("model")} />
        <${TextField} name="metadata" label="Metadata" placeholder="key=value" value=${filter.metadata} onChange=${setter("metadata")} />
      </div>
      ${models.data?.length > MOST_MATCHES && html`<${Notice} tone="warn">${models.data.length} models match, and only the jobs of ${MOST_MATCHES} are listed. Type more of the name.<//>`}
      <${Loaded} from=${models}>${(found) => html`<${List} filter=${settled} models=${found.slice(0, MOST_MATCHES)} ...${{ chosen, setChosen }} />`}<//>
    <//>
  `;
}

/** A promotion that leaves its endpoint as it was has still succeeded as a job. */
function List({ filter, models, chosen, setChosen }) {
  const queries = models.map((model) => ({ ...filter, model }));
  const page = usePage("jobs", queries, { every: ({ data }) => (data.every(isOver) ? 5000 : 1500) });
  const tick = ({ id, ...job }) =>
    takesSteps(job) &&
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
      (job) => html`<a href=${linkTo(job.id)}>${jobTitle(job)}</a><small class="id">${idTail(job.id)}${job.sweep && " · a sweep's trial"}</small><small class="narrow"><${Ref} id=${job.spec.inbox ?? job.spec.dataset} /></small>`,
    ],
    ["Images", ({ spec }) => html`<${Ref} id=${spec.inbox ?? spec.dataset} />`, "wide"],
    [
      "Status",
      (job) =>
        html`<${Status} of=${outcome(job)} />${job.status === "running" && html`<progress aria-label="Progress" value=${shareDone(job)} />`}`,
    ],
    ["Score", (job) => html`<${Score} of=${job.result} />`, "num"],
    ["Time", timeRun, "num wide"],
    ["Created", (job) => moment(job.created_at), "num wide"],
  ];
  const empty = Object.values(filter).some(Boolean)
    ? html`<${Empty} title="No job matches"><a href="#/jobs">Clear the filters</a><//>`
    : html`<${Empty} title="No jobs yet"><a href="#/">Train your first model</a><//>`;
  return html`<${Paged} from=${page} empty=${empty}>${(rows) => html`<${Table} label="Jobs" ...${{ rows, columns }} />`}<//>`;
}
