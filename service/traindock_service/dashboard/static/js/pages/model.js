import { get } from "../lib/api.js";
import { bytes, counted, modelName, modelOrigin, number, words } from "../lib/format.js";
import { useLoad } from "../lib/loading.js";
import { html } from "../lib/view.js";
import { Delete } from "../parts/actions.js";
import { Downloads } from "../parts/downloads.js";
import { Figures, Heading } from "../parts/frames.js";
import { OverviewLink } from "../parts/overview-link.js";
import { Ref } from "../parts/refs.js";
import { lineFigures, metricFigures, scoreFigure } from "../parts/scores.js";
import { Found, Notice, prose } from "../parts/states.js";
import { TryPhotos } from "../parts/try-photos.js";
import { hasBoxes, hasVerdicts, taskOf } from "../tasks/index.js";
import { Compare } from "./model/compare.js";
import { LabelFolder } from "./model/label-folder.js";
import { Line } from "./model/line.js";
import { Rename } from "./model/rename.js";
import { Serving } from "./model/serving.js";
import { Ship } from "./model/ship.js";
import { Targets } from "./model/targets.js";
import { Variants } from "./model/variants.js";
import { Verdicts } from "./model/verdicts.js";

const CLASSES_IN_VIEW = 30;

const unknownFigure = (threshold) =>
  threshold == null
    ? ["Unknown photos", "Cannot tell", "it answers as if each were of its classes"]
    : ["Unknown photos", "Flagged", `below a similarity of ${number(threshold, 2)}`];

const classFigures = (model) => [
  ["Classes", number(model.classes.length), taskOf(model).about],
  ...(hasBoxes(model) ? metricFigures(model.figures, ["ap", "count_error"]) : [unknownFigure(model.unknown_threshold)]),
];

const Classes = ({ of, thresholds }) => html`<details class="card" open=${of.length <= CLASSES_IN_VIEW}>
  <summary>Its ${counted(of.length, "class", "classes")}</summary>
  <ul class="chips" aria-label="Classes">${of.map((label, at) => html`<li>${label}${thresholds && html`<span class="muted"> from ${number(thresholds[at], 2)}</span>`}</li>`)}</ul>
</details>`;

export function Model({ id }) {
  const loaded = useLoad(() => get(`models/${id}`), [id]);
  return html`<${Found} noun="model" from=${loaded}>
    ${(model) => html`
      <${Heading}
        title=${model.origin === "optimized" ? `${modelName(model)}, ${model.precision.toUpperCase()}` : modelName(model)}
        about=${html`<span class="id">${id}</span> · ${words(modelOrigin(model))}${model.dataset && html` on <${Ref} id=${model.dataset} />`} by <${Ref} id=${model.job} />${model.teacher && html`, taught by <${Ref} id=${model.teacher} />`}
          ${model.source && html` · from <span class="id">${model.source}</span>, licence ${model.license}`}`}
      >
        <${Rename} model=${model} onRenamed=${loaded.reload} />
        <${OverviewLink} of=${model.dataset} />
        <${Delete} section="models" id=${id} question="Delete this model and its files? That cannot be undone." />
      <//>
      ${model.warnings.map(({ message }) => html`<${Notice} tone="warn">${prose(message)}<//>`)}
      <${Figures}
        of=${[
          scoreFigure(model.score),
          ...lineFigures(model),
          ...(hasVerdicts(model) ? metricFigures(model.figures, taskOf(model).metrics) : classFigures(model)),
          ["Backbone", model.backbone ?? "–", `${model.preprocessing.width ? `${model.preprocessing.width} × ` : ""}${model.image_size} px`],
          ["Size", bytes(model.size), `${model.precision.toUpperCase()}, on ${model.engine}`],
        ]}
      />
      ${!hasVerdicts(model) && html`<${Classes} of=${model.classes} thresholds=${hasBoxes(model) && model.thresholds} />`}
      <${TryPhotos} path="models/${id}" model=${id} />
      ${model.line && html`<${Line} key=${id} model=${model} />`}
      ${hasVerdicts(model) && html`<${Verdicts} model=${model} />`}
      <div class="pair even"><${Serving} model=${model} /><${Compare} model=${model} /></div>
      <${Targets} key=${id} model=${model} />
      <${LabelFolder} id=${id} />
      <${Variants} model=${model} />
      <${Ship} model=${model} />
      <${Downloads} path="models/${id}" model=${id} />
    `}
  <//>`;
}
