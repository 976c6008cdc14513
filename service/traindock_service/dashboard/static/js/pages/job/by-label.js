// With several labels an image, each label is scored apart.
import { number, percent } from "../../lib/format.js";
import { html, useState } from "../../lib/view.js";
import { Card, Table } from "../../parts/frames.js";
import { Select } from "../../parts/inputs.js";
import { Gallery } from "../../parts/pictures.js";
import { basisText } from "../../parts/scores.js";

const MOST_LISTED = 1000;
const COLUMNS = [
  ["Label", (one) => one.label],
  ["Images", (one) => number(one.images), "num"],
  ["Precision", (one) => percent(one.precision, 0), "num"],
  ["Recall", (one) => percent(one.recall, 0), "num"],
  ["F1", (one) => percent(one.f1, 0), "num"],
  ["Average precision", (one) => percent(one.average_precision, 0), "num"],
  ["Threshold", (one) => number(one.threshold, 2), "num"],
];
const MISTAKES = { false_positives: "Found where it is not", false_negatives: "Missed" };

/** A mistake names a few of an image's labels, and counts the rest. */
export const someLabels = (text, more) => `${text || "nothing"}${more ? ` and ${number(more)} more` : ""}`;

const caption = (one) =>
  html`<span class="wrong">${percent(one.confidence, 0)} sure</span><small>labelled ${someLabels(one.label, one.more_labels)}</small>`;

export function ByLabel({ dataset, evaluation }) {
  const rows = evaluation.classes.toSorted((a, b) => (a.f1 ?? 2) - (b.f1 ?? 2)).slice(0, MOST_LISTED);
  const [at, setAt] = useState(0);
  return html`<${Card} title="Scores by label" about="On ${basisText(evaluation)}, the weakest first. An image gets a label whose probability reaches its threshold.">
    <${Table} tall stacks label="Scores by label" rows=${rows} columns=${COLUMNS} />
    <${Select} label="Show the mistakes of" value=${at} options=${rows.map((one, index) => [index, one.label])} onChange=${setAt} />
    ${Object.entries(MISTAKES).map(
      ([kind, title]) => html`<strong>${title}</strong>
        ${rows[at][kind]?.length ? html`<${Gallery} key="${kind} ${at}" dataset=${dataset} of=${rows[at][kind]} caption=${caption} />` : html`<p class="muted">None.</p>`}`,
    )}
  <//>`;
}
