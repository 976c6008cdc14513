import { number, percent } from "../lib/format.js";
import { html, useState } from "../lib/view.js";
import { Card, Table } from "../parts/frames.js";
import { More } from "../parts/states.js";
import { Select } from "../parts/inputs.js";
import { Mistakes } from "../parts/mistakes.js";
import { Gallery } from "../parts/pictures.js";
import { basisText } from "../parts/scores.js";

export const about = "multi-label: any number of labels for each image";
export const metrics = ["macro_f1"];
export const hasOneLabel = false;
export const labelsIn = (text) => (text.startsWith("[") ? JSON.parse(text) : text.split(";").filter(Boolean));
export const labelField = (labels) => labels;

export const readAnswer = ({ labels, explanation }) => ({
  labels,
  heatMaps: explanation?.label_heat_maps ?? [],
  note: "Each label has its own threshold, so a label may apply although another is likelier.",
});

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
const someLabels = (text, more) => `${text || "nothing"}${more ? ` and ${number(more)} more` : ""}`;

const caption = (one) =>
  html`<span class="wrong">${percent(one.confidence, 0)} sure</span><small>labelled ${someLabels(one.label, one.more_labels)}</small>`;

// A mistake's confidence is in one wrong decision, and not in the labels that are shown.
const wrongLabels = (one) =>
  html`<span class="wrong">${someLabels(one.predicted, one.more_predicted)}</span><small>labelled ${someLabels(one.label, one.more_labels)}</small>`;

export const Report = ({ dataset, evaluation }) => html`
  <${Mistakes} dataset=${dataset} of=${evaluation.mistakes} caption=${wrongLabels} />
  <${ByLabel} ...${{ dataset, evaluation }} />
`;

function ByLabel({ dataset, evaluation }) {
  const rows = evaluation.classes.toSorted((a, b) => (a.f1 ?? 2) - (b.f1 ?? 2)).slice(0, MOST_LISTED);
  const [at, setAt] = useState(0);
  return html`<${Card} title="Scores by label" about="On ${basisText(evaluation.score)}, the weakest first. An image gets a label whose probability reaches its threshold.">
    <${Table} tall stacks label="Scores by label" rows=${rows} columns=${COLUMNS} /><${More} shown=${rows.length} of=${evaluation.classes.length} />
    <${Select} label="Show the mistakes of" value=${at} options=${rows.map((one, index) => [index, one.label])} onChange=${setAt} />
    ${Object.entries(MISTAKES).map(
      ([kind, title]) => html`<strong>${title}</strong>
        ${rows[at][kind]?.length ? html`<${Gallery} key="${kind} ${at}" dataset=${dataset} of=${rows[at][kind]} caption=${caption} />` : html`<p class="muted">None.</p>`}`,
    )}
  <//>`;
}
