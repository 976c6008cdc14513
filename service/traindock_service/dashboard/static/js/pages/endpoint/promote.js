import { list, listAll, post } from "../../lib/api.js";
import { useForm } from "../../lib/drafts.js";
import { isOver, useLoad } from "../../lib/loading.js";
import { readyDatasets } from "../../lib/records.js";
import { html, useEffect, useState } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { Card } from "../../parts/frames.js";
import { Checkbox, Select } from "../../parts/inputs.js";
import { JobNews } from "../../parts/job-news.js";
import { datasetOption, idTail, modelOption } from "../../parts/refs.js";
import { Notice, prose } from "../../parts/states.js";

const SAFE = { if_better: true };

/** Returns the endpoint's latest promotion, among the project's recent ones. */
async function latestPromotion({ id, name, created_at }) {
  const jobs = await list("jobs", { kind: "promote" });
  return jobs.find((job) => job.spec.endpoint === name && (job.spec.endpoint_id ?? id) === id && job.created_at > created_at) ?? null;
}

/** `asked` changes when another card has asked for a promotion. */
export function Promote({ endpoint, proposed, asked, reload }) {
  const [values, field] = useForm(`promote ${endpoint.id} ${proposed}`, { model: proposed });
  // Not in the draft: a check is turned off for one promotion, and against one live model.
  const [checks, setChecks] = useState(SAFE);
  useEffect(() => setChecks(SAFE), [endpoint.model]);
  const { if_better, allow_missing_classes } = checks;
  const check = (name) => ({ value: checks[name], onChange: (value) => setChecks({ ...checks, [name]: value }) });
  const latest = useLoad(() => latestPromotion(endpoint), [endpoint.id], {
    every: (job) => (job && !isOver(job) ? 1000 : 10_000),
    refresh: `${endpoint.model} ${asked}`,
  });
  const job = latest.data;
  useEffect(reload, [job?.id, job?.status]);
  const others = useLoad(() => listAll("models"), []).data?.filter((one) => one.id !== endpoint.model) ?? [];
  const candidate = others.find((one) => one.id === values.model);
  const datasets = useLoad(readyDatasets, []).data ?? [];
  const dataset = datasets.find((one) => one.id === values.dataset)?.id;
  async function promote() {
    if (!if_better && !confirm(`Serve this model at once in place of ${idTail(endpoint.model)}, with no comparison?`)) return;
    const body = { model: candidate.id, expected_model: endpoint.model, if_better, allow_missing_classes, dataset: if_better ? dataset : undefined };
    await post(`endpoints/${endpoint.name}/promote`, body, { seen: [endpoint.revision, job?.id] });
    setChecks(SAFE);
    latest.reload();
  }
  const isUnderWay = job && !isOver(job); // the history has what became of it
  const choice = html`<${Select}
    label="Score both on"
    about=${!dataset && "The new model's dataset, or the live model's if that is a later version of it."}
    options=${[["", "Automatic"], ...datasets.map(datasetOption)]}
    ...${field("dataset")}
    value=${dataset}
  />`;
  const cautions = candidate?.warnings.filter(({ code }) => ["optimization", "export_disagrees"].includes(code)) ?? [];
  return html`
    <${Card} title="Promote another model">
      <div class="fields roomy">
        <${Select} label="Model" options=${[["", others.length ? "Choose…" : "There is no other model"], ...others.map(modelOption)]} ...${field("model")} value=${candidate?.id} />
        ${candidate && if_better && choice}
      </div>
      ${cautions.map(({ message }) => html`<${Notice} tone="warn">${prose(message)}<//>`)}
      <${Checkbox} label="Only if it is better than the live model, on images that neither trained on" ...${check("if_better")} />
      <${Checkbox} label="Allow missing classes: it may lack some that the live model has" ...${check("allow_missing_classes")} />
      <div class="row end"><${Act} kind="primary" disabled=${!candidate || isUnderWay} does=${promote}>Promote<//></div>
      ${isUnderWay && html`<${JobNews} job=${job} name="The promotion" />`}
    <//>
  `;
}
