import { useUpload } from "../../lib/current-upload.js";
import { useForm } from "../../lib/drafts.js";
import { isHidden, isPhoto } from "../../lib/files.js";
import { counted } from "../../lib/format.js";
import { refusal } from "../../lib/refusals.js";
import { go, link, linkTo } from "../../lib/routing.js";
import { isArchive, patiently, uploadFiles } from "../../lib/uploading.js";
import { html, useState } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { ARCHIVE_PICKER, DropZone, FOLDER_PICKER, PHOTO_PICKER, Uploading } from "../../parts/drop-zone.js";
import { Card } from "../../parts/frames.js";
import { Choices } from "../../parts/inputs.js";
import { LabelPicker } from "../../parts/label-picker.js";
import { ReadingFields } from "../../parts/reading.js";
import { hasBoxes, taskOf } from "../../tasks/index.js";
import { isOutdated, makeVersion, Outdated } from "./saving.js";

const PICKERS = { ...PHOTO_PICKER, ...FOLDER_PICKER, ...ARCHIVE_PICKER };
const SOURCES = [
  { value: "chosen", name: "The same for all", about: "Choose it below." },
  { value: "files", name: "From their folders or a label file", about: "Each folder's name is a class." },
];
const SOURCES_OF_BOXES = [
  { value: "files", name: "From a label file", about: "Such as COCO, Pascal VOC or YOLO, beside the photos." },
  { value: "chosen", name: "They show no objects", about: "A detector learns that there is nothing to find in them." },
];
const KEEP = { value: "keep", name: "Leave them as they are", about: "They keep their labels, and removed ones stay out." };
const KNOWN_IMAGES = {
  chosen: [KEEP, { value: "overwrite", name: "Relabel them", about: "They get what you chose above, and removed ones come back." }],
  files: [
    KEEP,
    { value: "follow", name: "Follow the folder's changes", about: "Only what has changed since the folder was last given." },
    { value: "overwrite", name: "Relabel them all", about: "This undoes corrections, and removed ones come back." },
  ],
};
const NAMES_SHOWN = 3;

// The files that are chosen for each dataset. They cannot be kept as a draft is, so they last until a reload.
const waiting = new Map();
addEventListener("new-session", () => waiting.clear());
// The upload of a choice of files whose version was refused, so that they need not be sent again.
const uploaded = new WeakMap();

/** Returns whether a file is in a folder, which may name its class, or is of a type that lists labels. */
const mayGiveLabels = ({ path }) => /\/|\.(csv|tsv|xlsx|jsonl?|xml|parquet|manifest)$/i.test(path);

/** Files gather over several drops. One with the path of an earlier one gets a number, so that neither is lost. */
function gather(earlier, more) {
  const byPath = new Map(earlier.map((entry) => [entry.path, entry]));
  for (const { path, file } of more.filter((entry) => !isHidden(entry))) {
    let free = path;
    for (let count = 2; byPath.has(free); count++) free = path.replace(/(\.[^./]*)?$/, ` (${count})$1`);
    byPath.set(free, { path: free, file });
  }
  return [...byPath.values()];
}

export function AddPhotos({ dataset }) {
  const [, repaint] = useState();
  const entries = waiting.get(dataset.id) ?? [];
  function setEntries(chosen) {
    waiting.set(dataset.id, chosen);
    repaint({});
  }
  const upload = useUpload(`add ${dataset.id}`, (id) => {
    waiting.delete(dataset.id);
    field("known").onChange(undefined); // so that the next photos relabel nothing unasked
    go(linkTo(id));
  });
  const [{ source: chosenSource, labels = [], known }, field] = useForm(`add ${dataset.id}`);
  const [options, readingField] = useForm(`reading more ${dataset.id}`);
  // Photos are never taken to show no objects unless the user says so.
  const areLoose = !hasBoxes(dataset) && entries.every((entry) => isPhoto(entry) && !entry.path.includes("/"));
  const source = areLoose ? "chosen" : (chosenSource ?? (hasBoxes(dataset) || isArchive(entries) || entries.some(mayGiveLabels) ? "files" : "chosen"));
  const known_images = KNOWN_IMAGES[source].some(({ value }) => value === known) ? known : KEEP.value;
  async function take(found) {
    const more = await found;
    setEntries(gather(waiting.get(dataset.id) ?? [], more));
  }
  function add(start) {
    if (entries.length > 1 && entries.some(({ path }) => /^[^/]*\.(zip|tgz|tar(\.\w+)?)$/i.test(path)))
      throw new Error("Add an archive by itself, with no other file. Press Clear, and choose it again.");
    if (source === "chosen" && !labels.length && taskOf(dataset).hasOneLabel) throw refusal("add_to", "Choose the class of these photos.");
    const labelling = source === "chosen" ? { add_to: taskOf(dataset).labelField(labels) } : { options };
    upload.begin(async (watch) => {
      const sent = uploaded.get(entries) ?? (await uploadFiles(entries, watch)).source;
      uploaded.delete(entries);
      return patiently(() => makeVersion(dataset.id, { add: sent, known_images, ...labelling, ...start }, watch.signal)).catch((error) => {
        if (isOutdated(error)) uploaded.set(entries, sent);
        throw error;
      });
    });
  }
  return html`<${Card}
    title="Add photos"
    about="This makes a new version. The present one stays as it is, and its images keep their splits."
    tools=${html`<a class="button" href=${linkTo(dataset.id)}>Back</a>`}
  >
    <${Uploading} upload=${isOutdated(upload.error) ? {} : upload}>
      <${DropZone} title="Drop photos, a folder or a zip here" pickers=${PICKERS} onFiles=${take} />
      ${
        entries.length > 0 &&
        html`
          <div class="row between">
            <p role="status">
              <strong>${counted(entries.length, "file")}</strong>
              <small>${entries.slice(0, NAMES_SHOWN).map(({ path }) => path).join(", ")}${entries.length > NAMES_SHOWN && ", …"}</small>
            </p>
            <button onClick=${() => setEntries([])}>Clear</button>
          </div>
          ${!areLoose && html`<${Choices} label="Their labels" value=${source} options=${hasBoxes(dataset) ? SOURCES_OF_BOXES : SOURCES} onChange=${field("source").onChange} />`}
          ${hasBoxes(dataset) && html`<p class="muted">To draw their boxes here, <a href=${link("inboxes", { view: "new", dataset: dataset.id })}>put them in an inbox</a>.</p>`}
          ${
            source === "chosen"
              ? !hasBoxes(dataset) &&
                html`<${LabelPicker} dataset=${dataset} value=${labels} onChange=${field("labels").onChange} />
                  ${!taskOf(dataset).hasOneLabel && !labels.length && html`<p class="muted">With no label, they are examples of none of the classes.</p>`}`
              : html`<details><summary>How to read the files, if not as before</summary><${ReadingFields} field=${readingField} /></details>`
          }
          <${Choices} label="Photos that the dataset already has" value=${known_images} options=${KNOWN_IMAGES[source]} onChange=${field("known").onChange} />
          <div class="row end"><${Act} kind="primary" does=${() => add()}>Add to a new version<//></div>
          ${isOutdated(upload.error) && html`<${Outdated} save=${add} />`}
        `
      }
    <//>
  <//>`;
}
