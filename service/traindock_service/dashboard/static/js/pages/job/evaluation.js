import { number, percent } from "../../lib/format.js";
import { html } from "../../lib/view.js";
import { Confusion } from "../../parts/confusion.js";
import { Card, Table } from "../../parts/frames.js";
import { Gallery } from "../../parts/pictures.js";

const BY_CLASS = [
  ["Class", (one) => one.label],
  ["Images", (one) => number(one.images), "num"],
  ["Recall", (one) => percent(one.recall, 0), "num"],
  ["Precision", (one) => percent(one.precision, 0), "num"],
];
const MOST_CLASSES_LISTED = 1000;

const mistake = (one) => html`<span class="wrong">${percent(one.confidence, 0)} ${one.predicted}</span><small>labelled ${one.label}</small>`;
const doubt = (one) => html`<span>Labelled ${one.label}</span><small>looks like ${one.suggested}</small>`;

export function Evaluation({ dataset, metrics: { evaluation, likely_wrong_labels: doubtful } }) {
  const weakestFirst = evaluation.classes.toSorted((a, b) => (a.recall ?? 2) - (b.recall ?? 2));
  return html`
    ${evaluation.confusion_matrix && html`<${Confusion} evaluation=${evaluation} />`}
    <${Card} title="Worst mistakes" about="The ${evaluation.split} images that it got wrong with most confidence.">
      ${evaluation.mistakes.length
        ? html`<${Gallery} dataset=${dataset} of=${evaluation.mistakes} caption=${mistake} />`
        : html`<p class="muted">It made none.</p>`}
    <//>
    <details class="card">
      <summary>Accuracy by class, the weakest first</summary>
      <${Table} tall label="Accuracy by class" rows=${weakestFirst.slice(0, MOST_CLASSES_LISTED)} columns=${BY_CLASS} />
    </details>
    ${doubtful.length > 0 &&
    html`<details class="card">
      <summary>Training labels that are worth a second look (${doubtful.length})</summary>
      <${Gallery} dataset=${dataset} of=${doubtful} caption=${doubt} />
    </details>`}
  `;
}
