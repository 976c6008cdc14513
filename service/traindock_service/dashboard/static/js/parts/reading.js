// The options that say how a dataset's files are read, and what to do when they could not be.
import { post } from "../lib/api.js";
import { useForm } from "../lib/drafts.js";
import { counted, someOf, sum } from "../lib/format.js";
import { link, linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { TASK_NAMES, taskWith } from "../tasks/index.js";
import { Act } from "./actions.js";
import { NumberField, Select, TextField } from "./inputs.js";
import { Offers } from "./offers.js";
import { Notice, prose } from "./states.js";

const LAYOUTS = ["folders", "csv", "list", "coco", "voc", "stanford_cars", "idx", "json", "cvat", "yolo", "parquet", "file_names", "traindock"];
// Each field has its option's own name, as messages do. Some have a list of values, or a type.
const OPTIONS = [
  ["layout", "How the labels are given. With folders, each folder is a class.", LAYOUTS],
  ["labels", "Which label files to use, such as train.csv."],
  ["file_column", "The table's column of file names."],
  ["label_column", "The table's column of labels."],
  ["label_separator", "What stands between the labels in one cell.", ["semicolon", "comma", "space", "none"]],
  ["no_label", "Words that mean that an image has no label, such as nan,unknown."],
  ["blank_rows", "With several labels: whether a row with none is an example of no class, or is left out.", ["negative", "skip"]],
  ["uncertain", "What -1 means in columns of 1, 0 and -1.", ["positive", "negative", "skip"]],
  ["annotators", "What to take where annotators disagree.", ["majority", "union", "skip"]],
  ["class_names", "The file that names numbered classes, such as classes.txt."],
  ["task", "What a model learns: one label for each image, any number, what is unlike the good parts, or where each object is.", TASK_NAMES],
  ["normal_class", "With the task anomaly, the class of the good parts."],
  ["label_pattern", "Where a file's name has its class, such as {label}_*.jpg."],
  ["exclude", "Files or folders to leave out, such as samples,*_copy.jpg."],
  ["group_column", "A column, such as a patient's id, whose images must share a split."],
  ["find_relatives", "Whether to find related images, such as a clip's frames, and keep them in one split.", Boolean],
  ["max_loss", "The largest share of the images that may be missing or damaged, from 0 to 1.", Number],
  ["strict", "Whether to refuse the dataset for any missing or damaged file.", Boolean],
  ["validation_fraction", "The share of each class to validate on, if no validation split is given.", Number],
  ["split_seed", "Chooses the validation images.", Number],
  ["encoding", "Of names that look wrong, such as gbk."],
  ["box_frame", "Whether boxes were drawn after or before a photo was turned upright.", ["upright", "stored"]],
  ["box_format", "What a box's four numbers are: a corner and a size, the centre and a size, or two corners.", ["xywh", "cxcywh", "xyxy"]],
  ["stated_size", "Where a label file states another size than its image has: stretch the boxes to fit, or ignore that size.", ["stretch", "ignore"]],
  ["pixel_range", "Black and white in images of over 8 bits, such as 0,4095."],
];
const NO_OPTION_HELPS = ["not_an_archive", "damaged_archive", "no_images"];
const CLASSES_NAMED = 6;

function OptionField({ kind, value, onChange, ...rest }) {
  if (!kind) return html`<${TextField} placeholder="Automatic" ...${{ value, onChange, ...rest }} />`;
  if (kind === Number) return html`<${NumberField} ...${{ value, onChange, ...rest }} />`;
  const values = kind === Boolean ? [true, false] : kind;
  return html`<${Select}
    ...${rest}
    value=${String(value ?? "")}
    options=${[["", "Automatic"], ...values.map((one) => [String(one), String(one)])]}
    onChange=${(text) => onChange(values.find((one) => String(one) === text))}
  />`;
}

/** `field` is from `useForm`. */
export const ReadingFields = ({ field }) => html`<div class="fields roomy">
  ${OPTIONS.map(([name, about, kind]) => html`<${OptionField} label=${name} ...${{ about, kind, ...field(name) }} />`)}
</div>`;

/** Returns the options that a dataset was read with. The form has `task` in place of `multi_label`. */
export function optionsUsed({ parent, options, read_with }) {
  const { multi_label, ...used } = { ...(!parent && options), ...read_with };
  const task = taskWith({ hasOneLabel: !multi_label });
  return Object.fromEntries(Object.entries({ task: multi_label == null ? null : task, ...used }).filter(([, value]) => value !== null));
}

export const Options = ({ of }) => html`<code>${Object.entries(of).map(([name, value]) => `${name}: ${value}`).join(", ")}</code>`;

const readAgain = async (dataset, options) => (await post("datasets/import", { source: dataset.id, ...options })).id;

/** Makes a new dataset of the same files. The form starts from the options that were used. */
export function ReadAgain({ dataset, onDataset }) {
  const [options, field] = useForm(`reading ${dataset.id}`, optionsUsed(dataset));
  function clear() {
    for (const name of Object.keys(options)) field(name).onChange(undefined);
  }
  return html`<${ReadingFields} field=${field} />
    <div class="row end">
      <button onClick=${clear}>Set all to automatic</button>
      <${Act} kind="primary" does=${async () => onDataset(await readAgain(dataset, options))}>Read again<//>
    </div>`;
}

/** Says why a dataset failed. Its upload is kept, so other options can be tried without sending it again. */
export function Unreadable({ dataset, onDataset }) {
  const { name, error, suggestions, offers, parent } = dataset;
  if (parent) {
    return html`<${Notice} error=${error}> This version was not made, and the others are as they were. <a href=${linkTo(parent)}>Back to the version before</a><//>`;
  }
  const mayHelp = !NO_OPTION_HELPS.includes(error.code) || error.message.includes("`");
  const readings = suggestions.filter(({ options }) => !offers.some((offer) => options.task && offer.options.task === options.task));
  const other = html` <a href=${link("start")}>Choose other files</a>`;
  const offered = offers.length > 0 && html`<${Offers} ...${{ dataset, onDataset }} />`;
  // Photos that only lack labels are no mistake, so their choices come before the refusal.
  const isRefusalFirst = !offered || readings.length > 0;
  return html`
    ${
      isRefusalFirst
        ? html`<${Notice} error=${{ message: `${name} could not be read. ${error.message}` }}>${other}<//>`
        : html`${offered}<small>${name} cannot be trained on as it is. ${prose(error.message)}${other}</small>`
    }
    ${readings.map((one) => html`<${Suggestion} of=${one} does=${async () => onDataset(await readAgain(dataset, one.options))} />`)}
    ${isRefusalFirst && offered}
    ${
      mayHelp &&
      html`<details>
        <summary>Read it again with other options</summary>
        <${ReadAgain} key=${dataset.id} ...${{ dataset, onDataset }} />
      </details>`
    }
  `;
}

const Suggestion = ({ of: { options, classes, class_count, splits }, does }) => html`<div class="row between">
  <p>
    With <${Options} of=${options} />${" "}
    it has ${counted(sum(Object.values(splits)), "image")} in ${counted(class_count, "class", "classes")}.
    <small>${someOf(classes, CLASSES_NAMED, class_count)}</small>
  </p>
  <${Act} does=${does}>Read it so<//>
</div>`;
