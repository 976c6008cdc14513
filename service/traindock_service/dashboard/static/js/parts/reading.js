// The options that say how a dataset's files are read, and what to do when they could not be.
import { post } from "../lib/api.js";
import { useForm } from "../lib/drafts.js";
import { counted, someOf, sum } from "../lib/format.js";
import { makeInboxFrom } from "../lib/inboxes.js";
import { go, linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { hasBoxes, TASK_NAMES, TASK_WITH_BOXES, taskWith } from "../tasks/index.js";
import { Act } from "./actions.js";
import { NumberField, Select, TextField } from "./inputs.js";
import { Notice } from "./states.js";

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
const LACKS_LABELS = ["no_labels", "too_few_classes"];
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

/** For a dataset whose files have boxes, and whose task nobody stated. `children` are other answers. */
export function DetectionOffer({ dataset, onDataset, children }) {
  const { multi_label: _, ...given } = dataset.options;
  const options = { ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)), task: TASK_WITH_BOXES };
  return html`<div class="row between">
    <p>
      <strong>These files have boxes. What should the model do?</strong>
      <small>A detector finds and counts the objects in a whole photo. A classifier only names a picture that it is given, and the files were read for that.</small>
    </p>
    <div class="row"><${Act} kind="primary" does=${async () => onDataset(await readAgain(dataset, options))}>Find objects<//>${children}</div>
  </div>`;
}

/** Says why a dataset failed. Its upload is kept, so other options can be tried without sending it again. */
export function Unreadable({ dataset, onDataset }) {
  const { name, error, suggestions, parent } = dataset;
  if (parent) {
    return html`<${Notice} error=${error}> This version was not made, and the others are as they were. <a href=${linkTo(parent)}>Back to the version before</a><//>`;
  }
  const mayHelp = !NO_OPTION_HELPS.includes(error.code) || error.message.includes("`");
  return html`
    <${Notice} error=${{ message: `${name} could not be read. ${error.message}` }}> <a href="#/">Choose other files</a><//>
    ${LACKS_LABELS.includes(error.code) && !suggestions.some((one) => hasBoxes(one.options)) && html`<${ToInbox} dataset=${dataset} />`}
    ${suggestions.map((one) => html`<${Suggestion} of=${one} does=${async () => onDataset(await readAgain(dataset, one.options))} />`)}
    ${
      mayHelp &&
      html`<details>
        <summary>Read it again with other options</summary>
        <${ReadAgain} key=${dataset.id} ...${{ dataset, onDataset }} />
      </details>`
    }
  `;
}

const ToInbox = ({ dataset: { id, name } }) => html`<div class="row between">
  <p><strong>Do these photos have no labels yet?</strong><small>An inbox helps you to label them quickly. They need no second upload.</small></p>
  <${Act} kind="primary" does=${async () => go(linkTo(await makeInboxFrom(id, { name })))}>Label them in an inbox<//>
</div>`;

const Suggestion = ({ of: { options, classes, class_count, splits }, does }) => html`<div class="row between">
  <p>
    With <${Options} of=${options} />${" "}
    it has ${counted(sum(Object.values(splits)), "image")} in ${counted(class_count, "class", "classes")}.
    <small>${someOf(classes, CLASSES_NAMED, class_count)}</small>
  </p>
  <${Act} does=${does}>${hasBoxes(options) ? "Find objects" : "Read it so"}<//>
</div>`;
