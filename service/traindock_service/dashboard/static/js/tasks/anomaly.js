import { counted, number, percent } from "../lib/format.js";
import { useRecord } from "../lib/records.js";
import { html } from "../lib/view.js";
import { Bars, Card } from "../parts/frames.js";
import { Gallery } from "../parts/pictures.js";
import { lineScore } from "../parts/scores.js";

export { hasOneLabel, labelField, labelsIn } from "./classification.js";
export const about = "anomaly: each image is good or anomalous";
export const metrics = ["pixel_auroc"];
export const verdicts = ["anomalous", "good"];

const AT_THE_LINE = 0.5;
const HEAT = {
  about: "Yellow is near the line, and red is over it. The scale is the same for every photo.",
  colour: (heat) => (heat > AT_THE_LINE ? [235, 30, 30, 60 + 70 * heat] : [255, 214, 0, 360 * (heat - 0.25)]),
};

export const readAnswer = ({ predictions, regions, explanation }) => ({
  labels: [predictions[0].label],
  heatMaps: [explanation?.heat_map],
  heatScale: HEAT,
  regions,
});

/** The probabilities are left out, because they are no chance of a fault. */
export function Measures({ model, anomaly_score, regions }) {
  const line = useRecord(model)?.line;
  const bar = (name, value, muted) => ({ name, value, muted, text: lineScore(value) });
  return html`
    <${Bars} of=${[bar("Its score", anomaly_score), ...(line ? [bar("The line", line.threshold, true)] : [])]} />
    <small>A usual good part scores 1.${regions.length > 0 && " The boxes mark the worst places."}</small>
  `;
}

export function Report({ dataset, evaluation: { classes, confusion_matrix, mistakes, split }, faults }) {
  function worst(label, title, kind, verb, unmeasured) {
    const at = classes.findIndex((one) => one.label === label);
    const { images } = classes[at];
    const own = mistakes.filter((one) => one.label === label);
    return html`<${Card} title=${title} about=${images > 0 && `It ${verb} ${number(images - confusion_matrix[at][at])} of ${counted(images, `${kind} ${split === "all" ? "" : `${split} `}image`)}.`}>
      ${!images && html`<p class="muted">No ${kind} photo was scored, so ${unmeasured} unmeasured.</p>`}
      ${own.length > 0 && html`<${Gallery} dataset=${dataset} of=${own} caption=${(one) => one.name} />`}
    <//>`;
  }
  const kinds = faults
    .toSorted((a, b) => a.recall - b.recall)
    .map(({ label, recall, images }) => ({ name: label, value: recall, text: `${percent(recall, 0)} of ${number(images)}` }));
  return html`
    ${kinds.length > 0 && html`<${Card} title="Caught, by kind of fault" about="The weakest first."><${Bars} of=${kinds} most=${1} /><//>`}
    <div class="pair even">
      ${worst("anomalous", "Worst misses", "faulty", "passed", "catching is")}
      ${worst("good", "Worst false alarms", "good", "flagged", "false alarms are")}
    </div>
  `;
}
