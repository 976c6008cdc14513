// Retrains on the inbox's labels, at a press or by a rule.
import { find, post } from "../../lib/api.js";
import { useDraft } from "../../lib/drafts.js";
import { counted, moment } from "../../lib/format.js";
import { isOver, useLoad } from "../../lib/loading.js";
import { useRecord } from "../../lib/records.js";
import { linkTo } from "../../lib/routing.js";
import { html } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { Card, Status } from "../../parts/frames.js";
import { NumberField } from "../../parts/inputs.js";
import { JobNews } from "../../parts/job-news.js";
import { Ref } from "../../parts/refs.js";
import { Notice, prose } from "../../parts/states.js";

const useJob = (id) => useLoad(() => (id ? find(`jobs/${id}`) : null), [id], { every: (job) => (job && !isOver(job) ? 2000 : 0) }).data;

export function Retraining({ endpoint, health, change, reload }) {
  const { name, inbox, retraining, retraining_error } = endpoint;
  const job = useJob(retraining);
  const precision = useRecord(endpoint.model)?.precision ?? "fp32";
  async function retrain() {
    await post(`endpoints/${name}/retrain`, {}, { seen: retraining });
    reload();
  }
  return html`<${Card} title="Retraining" about="It commits the inbox, trains as the live model was trained, and promotes the result if it is better.">
    ${
      inbox
        ? html`<div class="row between">
            <p>${health?.capture && `The inbox has ${counted(health.capture.new_labels, "new label")}.`}</p>
            <${Act} kind="primary" disabled=${job && !isOver(job)} does=${retrain}>Retrain now<//>
          </div>
          <${Rule} ...${{ endpoint, change }} />`
        : html`<p class="muted">It learns from the labels of captured photos, so turn capture on first.</p>`
    }
    ${inbox && precision !== "fp32" && html`<p class="muted">The live model is in ${precision.toUpperCase()}, and a retrained one is in FP32. Optimize that on its page.</p>`}
    ${retraining_error && html`<${Notice} tone="warn">The rule could not start a retraining: ${prose(retraining_error.message)}<//>`}
    ${job && html`<${LastRetraining} job=${job} />`}
  <//>`;
}

function Rule({ endpoint: { id, retrain_after }, change }) {
  const [edit, setEdit] = useDraft(`rule ${id}`);
  async function save() {
    await change({ retrain_after: edit.value ?? null });
    setEdit(undefined);
  }
  return html`<div class="row foot">
    <${NumberField} name="retrain_after" label="Retrain after this many new labels" placeholder="Never" value=${edit ? edit.value : retrain_after} onChange=${(value) => setEdit({ value })} />
    <${Act} disabled=${!edit} does=${save}>Save the rule<//>
  </div>`;
}

function LastRetraining({ job }) {
  const promotion = useJob(job.result?.promotion);
  return html`
    <dl class="facts">
      <dt>Last</dt><dd><a href=${linkTo(job.id)}>${moment(job.created_at)}</a> <${Status} of=${job.status} /></dd>
      ${job.result?.model && html`<dt>It made</dt><dd><${Ref} id=${job.result.model} /></dd>`}
      ${promotion?.result && html`<dt>Then</dt><dd><${Status} of=${promotion.result.promoted ? "promoted" : "not_promoted"} /> <a href=${linkTo(promotion.id)}>See the evidence</a></dd>`}
    </dl>
    <${JobNews} job=${job} name="The retraining" />
    ${promotion && html`<${JobNews} job=${promotion} name="Its promotion" />`}
  `;
}
