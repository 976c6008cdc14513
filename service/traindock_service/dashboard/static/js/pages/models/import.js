// Brings in a model that was trained elsewhere. A refused one is tried again with options, and no second upload.
import { find, post, session } from "../../lib/api.js";
import { useUpload } from "../../lib/current-upload.js";
import { readDraft, useDraft, useForm, writeDraft } from "../../lib/drafts.js";
import { isOver, useLoad } from "../../lib/loading.js";
import { readyDatasets } from "../../lib/records.js";
import { go, linkTo } from "../../lib/routing.js";
import { patiently, uploadFiles } from "../../lib/uploading.js";
import { html, useEffect, useState } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { DropZone, FOLDER_PICKER, Uploading } from "../../parts/drop-zone.js";
import { NumberField, Select, TextField, toNumber } from "../../parts/inputs.js";
import { JobNews } from "../../parts/job-news.js";
import { datasetOption } from "../../parts/refs.js";
import { Loaded } from "../../parts/states.js";
import { SEVERAL_LABELS_OPTION } from "../../tasks/index.js";

const PICKERS = { "Choose files": { multiple: true }, ...FOLDER_PICKER };
const [OPTIONS, SENT, HUB] = ["import options", "import source", "import from the hub"];
const FROM_FILES = "From its files";
const choices = (...values) => [["", FROM_FILES], ...values.map((value) => [value, value])];
const YES_OR_NO = [["", FROM_FILES], ["true", "Yes"], ["false", "No"]];

/** Returns the request's options, from the form's texts. */
function requested() {
  const { classes, mean, std, ...plain } = readDraft(OPTIONS) ?? {};
  const numbers = (text) => text?.split(/[\s,]+/).filter(Boolean).map(toNumber);
  const flags = [SEVERAL_LABELS_OPTION, "convert_to_srgb"].map((name) => [name, plain[name] && plain[name] === "true"]);
  return {
    ...plain,
    classes: classes?.split("\n").map((line) => line.trim()).filter(Boolean),
    mean: numbers(mean),
    std: numbers(std),
    ...Object.fromEntries(flags),
  };
}

/** `sent` has the source, and what its files' names say. It is kept first, as the request may be refused. */
function submit(sent) {
  writeDraft(SENT, sent);
  return post("models", { ...sent, ...requested() });
}

async function sendFiles(entries, watch) {
  if (!entries.length) throw new Error("There are no files in that. Choose a model's file, or its folder.");
  const { source, name } = await uploadFiles(entries, watch);
  const file = entries.find(({ path }) => /^[^/]+\.(onnx|safetensors|xml)$/i.test(path));
  const format = entries.some(({ path }) => /\.xml$/i.test(path)) ? "openvino" : undefined;
  return patiently(() => submit({ source, format, name: file?.path.replace(/\.\w+$/, "").slice(0, 200) ?? name }));
}

export const ImportModel = () => !session.read_only && html`<${Importing} />`;

function Importing() {
  const [id, setId] = useDraft("import job");
  const upload = useUpload("import", setId);
  const loaded = useLoad(() => (id ? find(`jobs/${id}`) : null), [id], { every: (job) => (job && !isOver(job) ? 1000 : 0) });
  const job = loaded.data;
  const sent = readDraft(SENT);
  const [isOpen] = useState(Boolean(sent || upload.cancel));
  useEffect(() => {
    if (!job?.result) return;
    for (const name of [OPTIONS, SENT, HUB]) writeDraft(name, undefined);
    setId();
    go(linkTo(job.result.model));
  }, [job]);
  const start = async (what) => setId((await submit(what)).id);
  const take = (entries) => upload.begin(async (watch) => sendFiles(await entries, watch));
  const isBusy = Boolean(upload.cancel || (id && job !== null && !(job && isOver(job))));
  return html`<details class="card" open=${isOpen}>
    <summary>Import a model</summary>
    <div class="stack">
      <${Uploading} upload=${upload}>
        ${
          !isBusy &&
          html`<${DropZone} title="Drop a model here" pickers=${PICKERS} onFiles=${take}>
            <p class="muted">ONNX, safetensors, or OpenVINO's .xml and .bin. Add its config.json or classes.txt, if it has one.</p>
          <//>
          <${FromHub} start=${start} />`
        }
      <//>
      ${id && html`<${Loaded} from=${loaded}>${() => job && html`<${JobNews} job=${job} name="Importing" />`}<//>`}
      <details open=${Boolean(job?.error || (upload.error && sent) || readDraft(OPTIONS))}><summary>Options</summary><${Options} /></details>
      ${sent && !isBusy && html`<div class="row"><${Act} kind="primary" does=${() => start(sent)}>Try again with these options<//><span class="muted">${sent.name ? `“${sent.name}” needs no second upload.` : sent.source}</span></div>`}
    </div>
  </details>`;
}

function FromHub({ start }) {
  const [{ source, file }, field] = useForm(HUB);
  return html`<div class="row foot">
    <${TextField} label="Or its name on Hugging Face" placeholder="hf-hub:OWNER/NAME" ...${field("source")} />
    <${TextField} label="Which file" placeholder="If it has several" ...${field("file")} />
    <${Act} disabled=${!source} does=${() => start({ source: `hf-hub:${source.replace(/^hf-hub:/, "")}`, file })}>Import<//>
  </div>`;
}

function Options() {
  const [, field] = useForm(OPTIONS);
  const datasets = useLoad(readyDatasets, []).data ?? [];
  return html`<div class="fields roomy">
    <${TextField} label="Name" placeholder="That of its file" ...${field("name")} />
    <${Select} label="Dataset" about="To score and calibrate it on." options=${[["", "None"], ...datasets.map(datasetOption)]} ...${field("dataset")} />
    <${TextField} as="textarea" rows="3" label="Classes" about="One a line, in the order of its outputs." placeholder=${FROM_FILES} ...${field("classes")} />
    <${TextField} label="Architecture" about="timm's name, for safetensors." placeholder=${FROM_FILES} ...${field("architecture")} />
    <${NumberField} label="Image size" placeholder=${FROM_FILES} ...${field("image_size")} />
    <${TextField} label="Mean" about="For pixels from 0 to 1. ImageNet's is 0.485, 0.456, 0.406." placeholder=${FROM_FILES} ...${field("mean")} />
    <${TextField} label="Std" about="ImageNet's is 0.229, 0.224, 0.225." placeholder=${FROM_FILES} ...${field("std")} />
    <${Select} label="Channels" options=${choices("rgb", "bgr", "grey")} ...${field("channels")} />
    <${Select} label="Outputs" options=${choices("logits", "probabilities", "sigmoid")} ...${field("outputs")} />
    <${Select} label="Several labels an image" options=${YES_OR_NO} ...${field(SEVERAL_LABELS_OPTION)} />
    <${Select} label="Interpolation" options=${choices("bicubic", "bilinear", "nearest", "lanczos")} ...${field("interpolation")} />
    <${Select} label="Crop mode" options=${choices("squash", "center")} ...${field("crop_mode")} />
    <${NumberField} label="Share of each side kept" about="From 0.1 to 1." placeholder=${FROM_FILES} ...${field("crop_pct")} />
    <${Select} label="Apply colour profiles" options=${YES_OR_NO} ...${field("convert_to_srgb")} />
  </div>`;
}
