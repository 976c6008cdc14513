import { percent, rough } from "../lib/format.js";
import { html } from "../lib/view.js";
import { Status, Table } from "./frames.js";
import { Ref } from "./refs.js";
import { basisText, intervalText } from "./scores.js";
import { Notice } from "./states.js";

const VERDICTS = {
  better: "The new model is better.",
  worse: "The new model is worse.",
  undecided: "These images are too few, or the models too alike, to say which is better.",
};

/** How a `model` did against the one that was live, when it was proposed for an endpoint. */
export function Evidence({ of, model }) {
  const isMap = of.mean_average_precision != null;
  const rows = [
    ["New", model, of.mean_average_precision ?? of.top1, of.top1_interval],
    ["Live at the time", of.live_model, of.live_mean_average_precision ?? of.live_top1, of.live_top1_interval],
  ];
  const columns = [
    ["Model", ([role, id]) => html`<${Ref} id=${id} /><small>${role}</small>`],
    [isMap ? "mAP" : "Top-1", ([, , score, interval]) => html`${percent(score)}<small>${intervalText(interval)}</small>`, "num"],
  ];
  return html`
    <p><${Status} of=${of.verdict} /> ${VERDICTS[of.verdict]} <span class="muted">The chance of such a gap between equal models is p = ${rough(of.p_value)}.</span></p>
    <${Table} label="Evidence" ...${{ rows, columns }} />
    <p class="muted">Both were scored on the same ${basisText(of)} of <${Ref} id=${of.dataset} />, which neither is known to have trained on.</p>
    ${of.caution && html`<${Notice} tone="warn">${of.caution}<//>`}
    ${of.warnings.map((text) => html`<${Notice} tone="warn">${text}<//>`)}
  `;
}
