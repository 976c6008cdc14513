import { rough } from "../lib/format.js";
import { html } from "../lib/view.js";
import { Status, Table } from "./frames.js";
import { Ref } from "./refs.js";
import { basisText, intervalText, scoreText } from "./scores.js";
import { Notice } from "./states.js";

const VERDICTS = {
  better: "The new model is better.",
  worse: "The new model is worse.",
  undecided: "These images are too few, or the models too alike, to say which is better.",
};

/** How a `model` did against the one that was live, when it was proposed for an endpoint. */
export function Evidence({ of, model }) {
  const rows = [
    ["New", model, of.score],
    ["Live at the time", of.live_model, of.live_score],
  ];
  const columns = [
    ["Model", ([role, id]) => html`<${Ref} id=${id} /><small>${role}</small>`],
    ["Score", ([, , score]) => html`${scoreText(score)}<small>${intervalText(score.interval)}</small>`, "num"],
  ];
  return html`
    <p><${Status} of=${of.verdict} /> ${VERDICTS[of.verdict]} <span class="muted">The chance of such a gap between equal models is p = ${rough(of.p_value)}.</span></p>
    <${Table} label="Evidence" ...${{ rows, columns }} />
    <p class="muted">Both were scored on the same ${basisText(of.score)} of <${Ref} id=${of.dataset} />, which neither is known to have trained on.</p>
    ${of.caution && html`<${Notice} tone="warn">${of.caution}<//>`}
    ${of.warnings.map((text) => html`<${Notice} tone="warn">${text}<//>`)}
  `;
}
