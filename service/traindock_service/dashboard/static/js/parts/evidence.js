import { counted, rough } from "../lib/format.js";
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

const scoreCell = (score) => html`${scoreText(score)}<small>${intervalText(score.interval, score.metric)}</small>`;

const PARTS = [
  ["new_images", "New images", "lacks"],
  ["old_images", "Old images", "has"],
];
const PART_COLUMNS = [
  ["Scored on", ({ texts: [name, verb], score }) => html`${name}<small>${counted(score.images, "image")} that the live model's dataset ${verb}</small>`],
  ["New model", (part) => scoreCell(part.score), "num"],
  ["Live model", (part) => scoreCell(part.live_score), "num"],
  ["Verdict", (part) => html`<${Status} of=${part.verdict} /><small>p = ${rough(part.p_value)}</small>`, "num"],
];

/** How a `model` did against the one that was live, when it was proposed for an endpoint. */
export function Evidence({ of, model }) {
  const isOfShadow = of.score.split === "disagreements";
  const rows = [
    [isOfShadow ? "The shadow" : "New", model, of.score],
    [isOfShadow ? "The live model beside it" : "Live at the time", of.live_model, of.live_score],
  ];
  const columns = [
    ["Model", ([role, id]) => html`<${Ref} id=${id} /><small>${role}</small>`],
    [isOfShadow ? "Where they differ" : "Score", ([, , score]) => scoreCell(score), "num"],
  ];
  return html`
    <p><${Status} of=${of.verdict} /> ${VERDICTS[of.verdict]} <span class="muted">The chance of such a gap between equal models is p = ${rough(of.p_value)}.</span></p>
    <${Table} label="Evidence" ...${{ rows, columns }} />
    ${
      isOfShadow
        ? html`<p class="muted">Both were scored on ${counted(of.score.images, "labelled photo")} of the inbox <${Ref} id=${of.dataset} />, on which they disagreed. So neither score is a model's accuracy.</p>`
        : html`<p class="muted">Both were scored on the same ${basisText(of.score)} of <${Ref} id=${of.dataset} />, which neither is known to have trained on.</p>`
    }
    ${of.new_images && html`<${Table} stacks label="New and old images" rows=${PARTS.map(([field, ...texts]) => ({ ...of[field], texts }))} columns=${PART_COLUMNS} />`}
    ${of.caution && html`<${Notice} tone="warn">${of.caution}<//>`}
    ${of.warnings.map((text) => html`<${Notice} tone="warn">${text}<//>`)}
  `;
}
