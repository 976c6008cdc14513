// Where a model will run, with the file for that place and the lines that load it.
import { list, post } from "../../lib/api.js";
import { bytes, percent, rough } from "../../lib/format.js";
import { isOver, useLoad } from "../../lib/loading.js";
import { linkTo } from "../../lib/routing.js";
import { html, useState } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { Card } from "../../parts/frames.js";
import { Choices } from "../../parts/inputs.js";
import { JobNews } from "../../parts/job-news.js";
import { basisText, changeText, scoreText } from "../../parts/scores.js";
import { Code } from "../../parts/snippets.js";
import { Loaded, Notice, prose } from "../../parts/states.js";
import { hasBoxes, hasVerdicts, taskOf } from "../../tasks/index.js";
import * as code from "./loading-code.js";

const PORTABLE = "classifier.onnx";
const TARGETS = {
  Server: { about: "ONNX Runtime", code: () => code.portableInPython, withBoxes: () => code.detectorInPython },
  Browser: { about: "onnxruntime-web", code: code.portableInBrowser, withBoxes: code.detectorInBrowser },
  Android: { about: "LiteRT", format: "litert", code: code.liteRtInKotlin, untried: "Android" },
  iPhone: { about: "Core ML", format: "coreml", code: () => code.coreMlInSwift, untried: "an iPhone or a Mac" },
  "Raspberry Pi": { about: "LiteRT", format: "litert", code: () => code.liteRtInPython, untried: "a Pi, only on x86 Linux" },
};

export function Targets({ model }) {
  const [name, setName] = useState();
  const target = TARGETS[name];
  const { crop_mode, crop_pct } = model.preprocessing;
  const options = Object.entries(TARGETS)
    .filter(([, { format }]) => !(format && (hasVerdicts(model) || hasBoxes(model))))
    .map(([value, { about }]) => ({ value, name: value, about }));
  return html`<${Card} title="Run it without Traindock" about="One file holds the network, its preprocessing and its classes.">
    <${Choices} label="Where will it run?" value=${name} options=${options} onChange=${setName} />
    ${
      target &&
      html`
        ${target.format ? html`<${Export} key=${target.format} model=${model} format=${target.format} />` : html`<${Portable} model=${model} />`}
        <${Code} of=${(hasBoxes(model) ? target.withBoxes : target.code)(model)} />
        ${target.untried && html`<p class="muted">These lines have not been run on ${target.untried}.</p>`}
        ${target.format && (crop_mode !== "squash" || crop_pct < 1) && html`<${Notice} tone="warn">These lines resize the whole photo. This model was scored on the middle ${percent(crop_pct, 0)} of ${crop_mode === "center" ? "its shorter side" : "each side"}, so crop that first.<//>`}
        ${!taskOf(model).hasOneLabel && !hasBoxes(model) && html`<p class="muted">A photo has each label whose probability reaches its threshold. The file's metadata has the thresholds.</p>`}
      `
    }
  <//>`;
}

const Download = ({ path, name, children }) =>
  html`<div class="row"><a class="button primary" href="v1/${path}/artifacts/${name}" download>Download ${name}</a><span class="muted">${children}</span></div>`;

function Portable({ model: { id, parent, dataset } }) {
  const command = `traindock models optimize ${id} --engine onnxruntime --precision fp32${dataset ? "" : " --dataset DATASET"}`;
  const files = useLoad(() => list(`models/${id}/artifacts`), [id]);
  return html`<${Loaded} from=${files}>
    ${(found) => {
      const file = found.find(({ name }) => name === PORTABLE);
      if (file) return html`<${Download} path="models/${id}" name=${PORTABLE}>${bytes(file.size)}<//>`;
      return html`<${Notice} tone="info">This model has no ${PORTABLE}. ${parent ? html`Take that of <a href=${linkTo(parent)}>its parent</a>.` : prose(`\`${command}\` makes one.`)}<//>`;
    }}
  <//>`;
}

/** Jobs for Custom Vision's exports make files that take other pixels, and so are left out. */
function Export({ model: { id }, format }) {
  const load = async () => (await list("jobs", { model: id, kind: "export" })).filter(({ spec }) => spec.format === format && !spec.float_pixels);
  const loaded = useLoad(load, [id, format], { every: (jobs) => (jobs.every(isOver) ? 0 : 1500) });
  return html`<${Loaded} from=${loaded}>
    ${(jobs) => {
      const done = jobs.find((job) => job.result);
      if (done) return html`<${Exported} job=${done} />`;
      const start = () => post(`models/${id}/export`, { format }, { seen: jobs.map((job) => job.id) }).then(loaded.reload);
      return html`
        ${jobs[0] && html`<${JobNews} job=${jobs[0]} name="Exporting" />`}
        <div class="row"><${Act} kind="primary" disabled=${!jobs.every(isOver)} does=${start}>Make the file<//></div>
      `;
    }}
  <//>`;
}

function Exported({ job: { id, result } }) {
  const { file, score, optimization, warnings } = result;
  const measured =
    optimization &&
    `. In its own runtime it has ${scoreText(score)} on ${basisText(score)} (${changeText((optimization.test ?? optimization.validation).drop)}), and takes ${rough(optimization.milliseconds)} ms a photo on the worker`;
  return html`
    <${Download} path="jobs/${id}" name=${file.name}>${file.precision.toUpperCase()}, ${bytes(file.size)}${measured}. <a href=${linkTo(id)}>Details</a><//>
    ${warnings.filter(({ code }) => code === "not_run").map(({ message }) => html`<${Notice} tone="warn">${message}<//>`)}
  `;
}
