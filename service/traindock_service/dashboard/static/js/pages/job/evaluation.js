import { counted, number, percent } from "../../lib/format.js";
import { useRecord } from "../../lib/records.js";
import { link } from "../../lib/routing.js";
import { html } from "../../lib/view.js";
import { Confusion } from "../../parts/confusion.js";
import { Card, Status, Table } from "../../parts/frames.js";
import { Gallery } from "../../parts/pictures.js";
import { Ref } from "../../parts/refs.js";
import { basisText } from "../../parts/scores.js";
import { Notice } from "../../parts/states.js";
import { ByLabel, someLabels } from "./by-label.js";

const BY_CLASS = [
  ["Class", (one) => one.label],
  ["Images", (one) => number(one.images), "num"],
  ["Recall", (one) => percent(one.recall, 0), "num"],
  ["Precision", (one) => percent(one.precision, 0), "num"],
];
const MOST_CLASSES_LISTED = 1000;

const mistake = (one) =>
  html`<span class="wrong">${percent(one.confidence, 0)} ${one.predicted || "nothing"}</span><small>labelled ${one.label || "nothing"}</small>`;
// The confidence is then in one wrong decision, and not in the labels that are shown.
const wrongLabels = (one) =>
  html`<span class="wrong">${someLabels(one.predicted, one.more_predicted)}</span><small>labelled ${someLabels(one.label, one.more_labels)}</small>`;
const doubt = (one) =>
  html`<span>Labelled ${one.label || "nothing"}</span><small>looks like ${one.suggested || "nothing"}</small>`;

const dispute = (one) =>
  html`<span>This model: ${one.predicted || "nothing"}</span><span>The other: ${one.other_predicted || "nothing"}</span><small>labelled ${one.label || "nothing"}</small>`;

const Against = ({ dataset, of }) => html`<${Card} title="Against another model" tools=${of.verdict && html`<${Status} of=${of.verdict} />`}>
  <p>
    <${Ref} id=${of.model} /> has ${of.evaluation.macro_f1 == null ? "a top-1" : "an mAP"} of <strong>${percent(of.evaluation.mean_average_precision ?? of.evaluation.top1)}</strong> on the same ${basisText(of.evaluation)}. They disagree on ${counted(of.disagreements, "image")}.${" "}
    This one does better on ${number(of.only_first_right)}, and the other on ${number(of.only_other_right)}.
  </p>
  <${Gallery} dataset=${dataset} of=${of.images} caption=${dispute} />
<//>`;

export function Evaluation({
  job,
  dataset,
  metrics: { evaluation, likely_wrong_labels: doubtful, against, unmatched_classes: unmatched, skipped_images },
}) {
  const canRelabel = useRecord(dataset);
  const weakestFirst = evaluation.classes.toSorted((a, b) => (a.recall ?? 2) - (b.recall ?? 2));
  return html`
    ${
      skipped_images > 0 &&
      html`<${Notice} tone="warn">${counted(skipped_images, "image")} of classes that a model lacks were left out: ${unmatched.slice(0, 20).join(", ")}.<//>`
    }
    ${against && html`<${Against} dataset=${dataset} of=${against} />`}
    ${evaluation.confusion_matrix && html`<${Confusion} evaluation=${evaluation} />`}
    <${Card} title="Worst mistakes" about="The images that it got wrong with most confidence.">
      ${
        evaluation.mistakes.length
          ? html`<${Gallery} dataset=${dataset} of=${evaluation.mistakes} caption=${evaluation.macro_f1 == null ? mistake : wrongLabels} />`
          : html`<p class="muted">It made none.</p>`
      }
    <//>
    ${
      evaluation.macro_f1 == null
        ? html`<details class="card">
            <summary>Accuracy by class, the weakest first</summary>
            <${Table} tall label="Accuracy by class" rows=${weakestFirst.slice(0, MOST_CLASSES_LISTED)} columns=${BY_CLASS} />
          </details>`
        : html`<${ByLabel} dataset=${dataset} evaluation=${evaluation} />`
    }
    ${
      doubtful.length > 0 &&
      html`<details class="card">
      <summary>Labels that are worth a second look (${doubtful.length})</summary>
      <${Gallery} dataset=${dataset} of=${doubtful} caption=${doubt} />
      ${canRelabel && html`<div class="row end"><a class="button" href=${link(`reviews/${job}`)}>Review these labels</a></div>`}
    </details>`
    }
  `;
}
