import { counted, number, percent } from "../lib/format.js";
import { html, useState } from "../lib/view.js";
import { LineKey } from "../parts/boxes/overlay.js";
import { Card, Table } from "../parts/frames.js";
import { More } from "../parts/states.js";
import { Select } from "../parts/inputs.js";
import { Gallery } from "../parts/pictures.js";
import { basisText } from "../parts/scores.js";

export { hasOneLabel, labelField, labelsIn } from "./multi-label.js";
export const about = "detection: a box around each object";
export const metrics = ["ap", "precision", "recall", "count_error"];
export const hasBoxes = true;

export const readAnswer = ({ labels }) => ({ labels });

const MOST_LISTED = 1000;
const MOST_JUDGED = 100; // boxes of one mistake
const BIAS_WORTH_A_WORD = 0.005;

const biasText = (bias) => Math.abs(bias) >= BIAS_WORTH_A_WORD && `${number(Math.abs(bias), 2)} too ${bias > 0 ? "many" : "few"}`;

const COLUMNS = [
  ["Class", (one) => one.label],
  ["Boxes", (one) => number(one.boxes), "num"],
  ["Threshold", (one) => number(one.threshold, 2), "num"],
  ["Precision", (one) => percent(one.precision, 0), "num"],
  ["Recall", (one) => percent(one.recall, 0), "num"],
  ["AP50", (one) => number(one.average_precision, 3), "num"],
  ["AP", (one) => number(one.ap, 3), "num"],
  ["Count error", (one) => html`${number(one.count_error, 2)}<small>${biasText(one.count_bias)}</small>`, "num"],
];

function caption({ name, boxes }) {
  const count = (outcome) => boxes.filter((one) => one.outcome === outcome).length;
  const wrong = ["missed", "false"].filter(count).map((outcome) => `${number(count(outcome))} ${outcome}`);
  const rest = boxes.length < MOST_JUDGED ? `, ${number(count("found"))} found` : `, among the first ${MOST_JUDGED} boxes`;
  return html`<span class="wrong">${wrong.join(", ")}</span>${rest}<small>${name.split("/").at(-1)}</small>`;
}

export function Report({ dataset, evaluation: { classes, mistakes, score } }) {
  const rows = classes.toSorted((a, b) => (a.average_precision ?? 2) - (b.average_precision ?? 2)).slice(0, MOST_LISTED);
  return html`
    <${Card} title="Scores by class" about="On ${basisText(score)}, the weakest first. Precision, recall and the mean error of an image's count are at the class's threshold.">
      <${Table} tall stacks label="Scores by class" rows=${rows} columns=${COLUMNS} /><${More} shown=${rows.length} of=${classes.length} />
    <//>
    <${WrongBoxes} ...${{ dataset, mistakes }} />
  `;
}

function WrongBoxes({ dataset, mistakes }) {
  const [label, setLabel] = useState("");
  const isWrong = (box) => box.outcome !== "found";
  const labels = [...new Set(mistakes.flatMap((one) => one.boxes.filter(isWrong).map((box) => box.label)))].sort();
  const shown = mistakes.filter((one) => !label || one.boxes.some((box) => isWrong(box) && box.label === label));
  const choice = html`<${Select} label="With a mistake in" value=${label} options=${[["", "Any class"], ...labels.map((one) => [one, one])]} onChange=${setLabel} />`;
  return html`<${Card} title="Missed and false boxes" about=${mistakes.length > 0 && `The ${counted(mistakes.length, "image")} with the most. Press one to enlarge it.`} tools=${labels.length > 1 && choice}>
    ${
      mistakes.length
        ? html`<${LineKey} boxes=${mistakes.flatMap((one) => one.boxes)} /><${Gallery} key=${label} dataset=${dataset} of=${shown} caption=${caption} />`
        : html`<p class="muted">It missed no box, and found no false one.</p>`
    }
  <//>`;
}
