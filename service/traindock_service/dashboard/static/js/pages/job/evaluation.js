import { counted, number, someOf } from "../../lib/format.js";
import { useRecord } from "../../lib/records.js";
import { link } from "../../lib/routing.js";
import { html } from "../../lib/view.js";
import { Card, Status } from "../../parts/frames.js";
import { Gallery } from "../../parts/pictures.js";
import { Ref } from "../../parts/refs.js";
import { basisText, scoreText } from "../../parts/scores.js";
import { Notice } from "../../parts/states.js";
import { taskOf } from "../../tasks/index.js";

const doubt = (one) =>
  html`<span>Labelled ${one.label || "nothing"}</span><small>looks like ${one.suggested || "nothing"}</small>`;

const dispute = (one) =>
  html`<div>This model: ${one.predicted || "nothing"}</div><div>The other: ${one.other_predicted || "nothing"}</div><small>labelled ${one.label || "nothing"}</small>`;

const Against = ({ dataset, of }) => html`<${Card} title="Against another model" tools=${of.verdict && html`<${Status} of=${of.verdict} />`}>
  <p>
    <${Ref} id=${of.model} /> has <strong>${scoreText(of.evaluation.score)}</strong> on the same ${basisText(of.evaluation.score)}. They disagree on ${counted(of.disagreements, "image")}.${" "}
    This one does better on ${number(of.only_first_right)}, and the other on ${number(of.only_other_right)}.
  </p>
  <${Gallery} dataset=${dataset} of=${of.images} caption=${dispute} />
<//>`;

export function Evaluation({
  job,
  dataset,
  metrics: { evaluation, faults, likely_wrong_labels: doubtful, against, unmatched_classes: unmatched, skipped_images },
}) {
  const canRelabel = useRecord(dataset);
  return html`
    ${
      skipped_images > 0 &&
      html`<${Notice} tone="warn">The score leaves out ${counted(skipped_images, "image")} of classes that a model lacks: ${someOf(unmatched, 20)}.<//>`
    }
    ${against && html`<${Against} dataset=${dataset} of=${against} />`}
    <${taskOf(evaluation).Report} ...${{ dataset, evaluation, faults }} />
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
