// The options that say how a dataset's files are read, and what to do when they could not be.
import { post } from "../lib/api.js";
import { useForm } from "../lib/drafts.js";
import { counted, sum } from "../lib/format.js";
import { linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { TASK_NAMES } from "../tasks/index.js";
import { Act } from "./actions.js";
import { Select, TextField } from "./inputs.js";
import { Notice } from "./states.js";

const LAYOUTS = ["folders", "csv", "list", "coco", "voc", "stanford_cars", "idx", "json", "cvat", "parquet", "file_names"];
// Each field has its option's own name, as messages do. Some have a list of values.
const OPTIONS = [
  ["layout", "How the labels are given. With folders, each folder is a class.", LAYOUTS],
  ["labels", "Which label files to use, such as train.csv."],
  ["file_column", "The table's column of file names."],
  ["label_column", "The table's column of labels."],
  ["task", "What a model learns: one label for each image, or any number.", TASK_NAMES],
  ["label_pattern", "Where a file's name has its class, such as {label}_*.jpg."],
  ["exclude", "Files or folders to leave out, such as samples,*_copy.jpg."],
  ["group_column", "A column, such as a patient's id, whose images must share a split."],
  ["find_relatives", "Whether to find related images, such as a clip's frames, and keep them in one split.", ["true", "false"]],
  ["max_loss", "The largest share of the images that may be missing or damaged, from 0 to 1."],
  ["encoding", "Of names that look wrong, such as gbk."],
  ["box_frame", "Whether boxes were drawn after or before a photo was turned upright.", ["upright", "stored"]],
  ["pixel_range", "Black and white in images of over 8 bits, such as 0,4095."],
];
const NO_OPTION_HELPS = ["not_an_archive", "damaged_archive", "no_images"];
const CLASSES_NAMED = 6;

/** `field` is from `useForm`. */
export const ReadingFields = ({ field }) => html`<div class="fields roomy">
  ${OPTIONS.map(([name, about, values]) =>
    values
      ? html`<${Select} label=${name} about=${about} options=${[["", "Automatic"], ...values.map((one) => [one, one])]} ...${field(name)} />`
      : html`<${TextField} label=${name} about=${about} placeholder="Automatic" ...${field(name)} />`,
  )}
</div>`;

/** Says why a dataset failed. Its upload is kept, so other options can be tried without sending it again. */
export function Unreadable({ dataset: { id, upload, name, error, suggestions, parent }, onDataset }) {
  const [options, field] = useForm(`reading ${id}`);
  const reread = (chosen) => async () => onDataset((await post("datasets/import", { source: upload, name, ...chosen })).id);
  if (parent) {
    return html`<${Notice} error=${error}> This version was not made, and the others are as they were. <a href=${linkTo(parent)}>Back to the version before</a><//>`;
  }
  const mayHelp = upload && (!NO_OPTION_HELPS.includes(error.code) || error.message.includes("`"));
  return html`
    <${Notice} error=${{ message: `${name} could not be read. ${error.message}` }}> <a href="#/">Choose other files</a><//>
    ${upload && suggestions.map((one) => html`<${Suggestion} of=${one} does=${reread(one.options)} />`)}
    ${
      mayHelp &&
      html`<details>
        <summary>Read it again with other options</summary>
        <${ReadingFields} field=${field} />
        <div class="row end"><${Act} kind="primary" does=${reread(options)}>Read again<//></div>
      </details>`
    }
  `;
}

const Suggestion = ({ of: { options, classes, class_count, splits }, does }) => html`<div class="row between">
  <p>
    With <code>${Object.entries(options).map(([name, value]) => `${name}: ${value}`).join(", ")}</code>${" "}
    it has ${counted(sum(Object.values(splits)), "image")} in ${counted(class_count, "class", "classes")}.
    <small>${classes.slice(0, CLASSES_NAMED).join(", ")}${class_count > CLASSES_NAMED && ", …"}</small>
  </p>
  <${Act} does=${does}>Read it so<//>
</div>`;
