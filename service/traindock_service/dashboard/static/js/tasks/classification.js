import { number, percent } from "../lib/format.js";
import { html } from "../lib/view.js";
import { Confusion } from "../parts/confusion.js";
import { Table } from "../parts/frames.js";
import { More } from "../parts/states.js";
import { Mistakes } from "../parts/mistakes.js";

export const about = "classification: one label for each image";
export const metrics = ["top5", "balanced_accuracy"];
export const hasOneLabel = true;
export const labelsIn = (text) => [text];
export const labelField = ([label]) => label;

export const readAnswer = ({ predictions, explanation }) => ({ labels: [predictions[0].label], heatMaps: [explanation?.heat_map] });

const MOST_LISTED = 1000;
const COLUMNS = [
  ["Class", (one) => one.label],
  ["Images", (one) => number(one.images), "num"],
  ["Recall", (one) => percent(one.recall, 0), "num"],
  ["Precision", (one) => percent(one.precision, 0), "num"],
];

const caption = (one) => html`<span class="wrong">${percent(one.confidence, 0)} ${one.predicted}</span><small>labelled ${one.label}</small>`;

export function Report({ dataset, evaluation }) {
  const rows = evaluation.classes.toSorted((a, b) => (a.recall ?? 2) - (b.recall ?? 2)).slice(0, MOST_LISTED);
  return html`
    ${evaluation.confusion_matrix && html`<${Confusion} evaluation=${evaluation} />`}
    <${Mistakes} dataset=${dataset} of=${evaluation.mistakes} caption=${caption} />
    <details class="card">
      <summary>Accuracy by class, the weakest first</summary>
      <${Table} tall label="Accuracy by class" rows=${rows} columns=${COLUMNS} /><${More} shown=${rows.length} of=${evaluation.classes.length} />
    </details>
  `;
}
