import { list, post } from "../lib/api.js";
import { useForm } from "../lib/drafts.js";
import { bytes, moment, rough } from "../lib/format.js";
import { isOver, useLoad, usePage } from "../lib/loading.js";
import { readyDatasets } from "../lib/records.js";
import { go, linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Act } from "../parts/actions.js";
import { Card, Heading, Status, Table } from "../parts/frames.js";
import { NumberField, Select } from "../parts/inputs.js";
import { datasetOption, Ref } from "../parts/refs.js";
import { Empty, Loaded, Paged } from "../parts/states.js";
import { hasBoxes, hasVerdicts } from "../tasks/index.js";

export function Devices() {
  const workers = useLoad(() => list("workers", { limit: 1000 }), [], { every: () => 2000 });
  return html`
    <${Heading} title="Devices" about="Each worker holds one device, and takes one job at a time." />
    <${Loaded} from=${workers}>
      ${(found) =>
        found.length
          ? html`<div class="pair even">${found.map((worker) => html`<${Worker} key=${worker.name} worker=${worker} />`)}</div>`
          : html`<${Card}><${Empty} title="No worker is online">Start one with <code>traindock-worker</code>. Jobs wait until then.<//><//>`}
    <//>
    <${NewComparison} />
    <${Comparisons} />
  `;
}

const Worker = ({ worker: { name, host, device, runtimes, speed, busy, job, queue, queue_length } }) => html`<${Card}
  title=${device.name}
  about="${name}, on ${host}"
  tools=${html`<${Status} of=${busy ? "busy" : "idle"} />`}
>
  <dl class="facts">
    <dt>Device</dt><dd>${device.id}${device.memory_bytes && `, ${bytes(device.memory_bytes)}`}</dd>
    <dt>Precisions</dt><dd>${device.precisions.join(", ")}; quickest in ${device.best_precision}</dd>
    <dt>Runtimes</dt><dd>${runtimes.join(", ")}</dd>
    <dt>Training speed</dt><dd>${rough(speed.training_gflops)} GFLOP/s</dd>
    <dt>Running</dt><dd>${job ? html`<${Ref} id=${job} />` : busy ? "Another project's job" : "Nothing"}</dd>
    <dt>Queue</dt><dd class="row">${queue.length ? queue.map((id) => html`<${Ref} id=${id} />`) : "Empty"}${queue_length > queue.length && ` of ${queue_length}`}</dd>
  </dl>
<//>`;

function NewComparison() {
  const lists = useLoad(() => Promise.all([readyDatasets(), list("backbones")]), []);
  const [choices, field] = useForm("comparison", { model: "resnet50" });
  function form([datasets, backbones]) {
    const ready = datasets.filter((one) => !hasVerdicts(one) && !hasBoxes(one));
    if (!ready.length) return html`<p class="muted">This needs a classifier's dataset. <a href="#/start">Add one</a></p>`;
    const options = { ...choices, dataset: (ready.find((one) => one.id === choices.dataset) ?? ready[0]).id };
    return html`
      <div class="fields">
        <${Select} name="dataset" label="Dataset" value=${options.dataset} options=${ready.map(datasetOption)} onChange=${field("dataset").onChange} />
        <${Select} name="model" label="Backbone" value=${options.model} options=${backbones.map((one) => [one.name, one.name])} onChange=${field("model").onChange} />
        <${NumberField} label="Steps" ...${field("steps")} />
        <${NumberField} label="Image size (px)" ...${field("image_size")} />
      </div>
      <div class="row end"><${Act} kind="primary" does=${async () => go(linkTo((await post("comparisons", options)).id))}>Compare<//></div>
    `;
  }
  return html`<${Card} title="Compare devices" about="Every online device, runtime and precision takes the same training steps.">
    <${Loaded} from=${lists}>${form}<//>
  <//>`;
}

/** Names none until every row has been measured, and on a quiet host. */
function fastestRow({ rows, fastest, disturbed, status }) {
  const row = status === "succeeded" && rows.find((one) => one.number === fastest);
  if (!row) return "–";
  return disturbed ? html`<span class="caution">Not reliable</span><small>measured on a busy host</small>` : `${row.device_name}, ${row.runtime} ${row.precision}`;
}

function Comparisons() {
  const page = usePage("comparisons", { limit: 10 }, { every: ({ data }) => (data.every(isOver) ? 0 : 2000) });
  const columns = [
    ["Backbone", (one) => html`<a href=${linkTo(one.id)}>${one.model}</a>`],
    ["Dataset", (one) => html`<${Ref} id=${one.dataset} />`, "wide"],
    ["Status", (one) => html`<${Status} of=${one.status} />`],
    ["Fastest", fastestRow],
    ["Created", (one) => moment(one.created_at), "num wide"],
  ];
  return html`<${Card} title="Comparisons">
    <${Paged} from=${page} empty=${html`<p class="muted">None yet.</p>`}>${(rows) => html`<${Table} label="Comparisons" ...${{ rows, columns }} />`}<//>
  <//>`;
}
