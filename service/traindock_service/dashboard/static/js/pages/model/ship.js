// The fastest precision that meets the user's bounds, bundled with a script that runs it.
import { list, post } from "../../lib/api.js";
import { useForm } from "../../lib/drafts.js";
import { moment, rough } from "../../lib/format.js";
import { isOver, useLoad } from "../../lib/loading.js";
import { linkTo } from "../../lib/routing.js";
import { html } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { useDatasetChoice } from "../../parts/dataset-choice.js";
import { Card, Table } from "../../parts/frames.js";
import { NumberField } from "../../parts/inputs.js";
import { JobNews } from "../../parts/job-news.js";
import { Ref } from "../../parts/refs.js";
import { changeText } from "../../parts/scores.js";
import { Loaded, Notice, prose } from "../../parts/states.js";

const CANDIDATES = [
  ["Precision", (one) => one.precision.toUpperCase()],
  ["Verdict", (one) => html`${prose(one.verdict)}${one.busy_cores && html`<small class="caution">Its speed is not reliable: the host was busy</small>`}`],
  ["Validation score", (one) => (one.validation_drop == null ? "–" : changeText(one.validation_drop)), "num"],
  ["FPS", (one) => rough(one.best?.fps), "num"],
];

/** Losses would add up in a model that has been reduced already, so the service ships only its original. */
const isReduced = ({ precision, parent }) => precision === "int8" || (precision === "fp16" && parent);

export function Ship({ model }) {
  const original = model.parent ? html`<${Ref} id=${model.parent} />` : "its FP32 original";
  return html`<${Card} title="Ship" about="Tries each precision on OpenVINO, and bundles the fastest that meets your bounds with a script that runs it.">
    ${isReduced(model) ? html`<p class="muted">This model is in ${model.precision.toUpperCase()} already. Ship ${original}.</p>` : html`<${Shipping} model=${model} />`}
  <//>`;
}

function Shipping({ model }) {
  const { id } = model;
  const loaded = useLoad(() => list("jobs", { model: id, kind: "ship" }), [id], { every: (jobs) => (jobs.every(isOver) ? 0 : 1500) });
  const [{ max_latency_ms, max_size_mb, points }, field] = useForm(`ship ${id}`);
  const [dataset, choice] = useDatasetChoice("A dataset to score it on", model, field("dataset"));
  const options = { dataset, max_latency_ms, max_size_mb, max_accuracy_drop: typeof points === "number" ? points / 100 : points };
  const isTooMany = points < 0 || points > 50;
  return html`<${Loaded} from=${loaded}>
    ${(jobs) => {
      const done = jobs.find((job) => job.result);
      const start = () => post(`models/${id}/ship`, options, { seen: jobs.map((job) => job.id) }).then(loaded.reload);
      return html`
        <div class="fields roomy">
          <${NumberField} label="Latency bound, in ms" placeholder="No bound" ...${field("max_latency_ms")} />
          <${NumberField} label="Size bound, in MB" placeholder="No bound" ...${field("max_size_mb")} />
          <${NumberField} label="Points of score that may be lost" placeholder="1" about="From 0 to 50." wrong=${isTooMany ? "Give a number from 0 to 50." : undefined} ...${field("points")} />
        </div>
        <div class="row foot">${choice}<${Act} disabled=${!dataset || isTooMany || !jobs.every(isOver)} does=${start}>Make a bundle<//></div>
        ${jobs[0] && html`<${JobNews} job=${jobs[0]} name="Shipping" />`}
        ${done && html`<${Bundle} job=${done} />`}
      `;
    }}
  <//>`;
}

const Bundle = ({ job: { id, result, created_at } }) => html`
  <${Table} stacks label="Precisions tried" rows=${result.candidates} columns=${CANDIDATES} />
  ${result.optimization.warnings.map((text) => html`<${Notice} tone="warn">${prose(text)}<//>`)}
  <div class="row">
    <a class="button primary" href="v1/jobs/${id}/artifacts/bundle.zip" download>Download bundle.zip</a>
    <span class="muted">From ${moment(created_at)}. <a href=${linkTo(id)}>Details</a></span>
  </div>
`;
