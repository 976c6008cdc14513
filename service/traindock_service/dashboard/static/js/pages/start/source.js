import { listAll, post, session } from "../../lib/api.js";
import { useUpload } from "../../lib/current-upload.js";
import { useForm } from "../../lib/drafts.js";
import { useLoad } from "../../lib/loading.js";
import { link } from "../../lib/routing.js";
import { patiently, uploadFiles } from "../../lib/uploading.js";
import { html, useState } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { ARCHIVE_PICKER, DropZone, FOLDER_PICKER, Uploading } from "../../parts/drop-zone.js";
import { Card } from "../../parts/frames.js";
import { Select } from "../../parts/inputs.js";
import { ReadingFields } from "../../parts/reading.js";
import { datasetOption } from "../../parts/refs.js";
import { Loaded, Notice } from "../../parts/states.js";

export function Source({ onDataset }) {
  const datasets = useLoad(async () => (await listAll("datasets")).filter((one) => one.status !== "failed"), []);
  const sample = async () => onDataset((await post("datasets/import", { source: "sample-photos" })).id);
  return html`<${Card} title="1. Images">
    ${
      session.read_only
        ? html`<${Notice} tone="warn">This key is read-only. It can look at everything and try models, but not upload or train.<//>`
        : html`<${Upload} onDataset=${onDataset} />`
    }
    <${Loaded} from=${datasets}>
      ${(found) =>
        found.length
          ? html`<${Existing} datasets=${found} />`
          : html`<div class="row between">
              <p><strong>No images to hand?</strong> <span class="muted">The sample has photos of fish, monuments and tools.</span></p>
              <${Act} kind="primary" does=${sample}>Use the sample<//>
            </div>`}
    <//>
  <//>`;
}

function Existing({ datasets }) {
  const [dataset, setDataset] = useState(datasets[0].id);
  return html`<div class="row foot">
    <${Select} label="Or use a dataset that is already here" value=${dataset} options=${datasets.map(datasetOption)} onChange=${setDataset} />
    <a class="button" href=${link("start", { dataset })}>Use it</a>
  </div>`;
}

export function Upload({ onDataset }) {
  const upload = useUpload("dataset", onDataset);
  const [options, field] = useForm("reading");
  const [isOpen] = useState(Object.keys(options).length > 0);
  const take = (entries) =>
    upload.begin(async (watch) => {
      const sent = await uploadFiles(await entries, watch);
      return patiently(() => post("datasets/import", { ...sent, ...options }));
    });
  return html`<${Uploading} upload=${upload}>
    <${DropZone} title="Drop a folder or a zip here" pickers=${{ ...FOLDER_PICKER, ...ARCHIVE_PICKER }} onFiles=${take}>
      <p class="muted">A subfolder for each class, or images beside their labels in CSV, JSON, COCO, Pascal VOC or YOLO.</p>
      <p class="muted">Photos with no labels will do too, and so will photos of good parts alone.</p>
    <//>
    <details open=${isOpen}>
      <summary>How to read the files, if a warning asks for an option</summary>
      <${ReadingFields} field=${field} />
    </details>
  <//>`;
}
