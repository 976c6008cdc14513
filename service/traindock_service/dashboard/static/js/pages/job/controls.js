import { post } from "../../lib/api.js";
import { isOver } from "../../lib/loading.js";
import { useRecord } from "../../lib/records.js";
import { go, hasPage, link, linkTo } from "../../lib/routing.js";
import { html } from "../../lib/view.js";
import { Act, Delete } from "../../parts/actions.js";
import { WorkbookLink } from "../../parts/downloads.js";
import { Ref } from "../../parts/refs.js";

const RESUMABLE = ["train", "label"];
const PROFILE_GOES = "The model stays, but loses the speed, the layer times and the network graph that this job measured.";
const WHAT_GOES = {
  profile: PROFILE_GOES,
  ship: PROFILE_GOES,
  label: "Its tables of predictions go too. The model stays.",
  review: "Its list of suspect labels goes too. The dataset stays.",
  export: "Its file goes too. The model stays.",
  optimize: "Both models stay, with their comparison.",
  line: "Both models stay.",
  inbox: "The inbox keeps its photos.",
  promote: "The endpoint and its history stay as they are.",
};

export function Controls({ job, reload }) {
  const { id, kind, status, spec } = job;
  const ask = (verb) => () => post(`jobs/${id}/${verb}`).then(reload);
  if (spec.comparison) return html`<a class="button" href=${linkTo(spec.comparison)}>See its comparison</a>`;
  if (isOver(job)) return html`<${Afterwards} job=${job} />`;
  // Both stay in their places, so that a second click on one cannot land on the other.
  return html`
    <${Act} kind="danger" does=${() => confirm("Cancel this job?") && ask("cancel")()}>Cancel<//>
    ${
      RESUMABLE.includes(kind) &&
      html`<${Act} disabled=${status === "paused"} does=${ask("pause")}>Pause<//><${Act} disabled=${status !== "paused"} does=${ask("resume")}>Resume<//>`
    }
  `;
}

/** It offers only what still exists. */
function Afterwards({ job: { id, kind, spec, result, sweep } }) {
  const inbox = useRecord(spec.inbox);
  const modelId = result && !spec.inbox && !(sweep && !result.model) && (result.model ?? spec.model);
  const [model, dataset, parent] = [useRecord(modelId), useRecord(spec.dataset), useRecord(spec.model)];
  const hasInputs = (!spec.dataset || dataset) && (!hasPage(spec.model) || parent);
  const goes = WHAT_GOES[kind] ?? "Its curves, mistakes and logs go too. Its model stays.";
  const retry = async () => go(linkTo((await post(`jobs/${id}/retry`)).id));
  return html`
    ${model === null && html`<span class="muted">Its model is <${Ref} id=${modelId} /></span>`}
    ${!sweep && html`<${Delete} section="jobs" id=${id} question="Delete this job? ${result ? goes : "Its checkpoint and logs go too."}" />`}
    ${RESUMABLE.includes(kind) && !result && hasInputs && html`<${Act} kind="primary" does=${retry}>Retry<//>`}
    ${kind === "review" && result && dataset && html`<a class="button primary" href=${link(`reviews/${id}`)}>Review labels</a>`}
    ${kind === "label" && result && html`<${WorkbookLink} job=${id} name="predictions.xlsx" />`}
    ${kind === "label" && result && html`<a class="button primary" href="v1/jobs/${id}/artifacts/predictions.csv" download>Download the labels</a>`}
    ${inbox && html`<a class="button primary" href=${linkTo(inbox.id)}>Open the inbox</a>`}
    ${model && html`<a class="button ${kind === "label" ? "" : "primary"}" href=${linkTo(modelId)}>Try the model</a>`}
  `;
}
