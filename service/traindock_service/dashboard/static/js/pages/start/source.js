import { datasetsToOffer, post, session } from "../../lib/api.js";
import { beginUpload, useUpload } from "../../lib/current-upload.js";
import { bytes } from "../../lib/format.js";
import { useLoad } from "../../lib/loading.js";
import { link } from "../../lib/routing.js";
import { html, useState } from "../../lib/view.js";
import { Card } from "../../parts/frames.js";
import { Act, DropZone, Select } from "../../parts/inputs.js";
import { Loaded, Notice } from "../../parts/states.js";

const PICKERS = {
  "Choose a folder": { webkitdirectory: true },
  "Choose an archive": { accept: ".zip,.tar,.tgz,.gz,.bz2,.xz" },
};

export function Source({ onDataset }) {
  const datasets = useLoad(
    async () => (await datasetsToOffer()).filter((one) => one.status !== "failed"),
    [],
  );
  const sample = async () => onDataset((await post("datasets/import", { source: "digits" })).id);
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
              <p><strong>No images to hand?</strong> <span class="muted">The bundled sample of handwritten digits needs no upload.</span></p>
              <${Act} kind="primary" does=${sample}>Use the sample<//>
            </div>`}
    <//>
  <//>`;
}

function Existing({ datasets }) {
  const [dataset, setDataset] = useState(datasets[0].id);
  return html`<div class="row foot">
    <${Select} label="Or use a dataset that is already here" value=${dataset} options=${datasets.map((one) => [one.id, one.name])} onChange=${setDataset} />
    <a class="button" href=${link("", { dataset })}>Use it</a>
  </div>`;
}

function Upload({ onDataset }) {
  const { cancel, progress, error } = useUpload(onDataset);
  if (cancel) {
    return html`<div class="drop" role="status">
      <strong>${progress ? `Uploading ${progress.name}` : "Listing the files…"}</strong>
      <progress aria-label="Upload" value=${progress?.sent} max=${progress?.size} />
      ${progress && html`<p class="muted">${bytes(progress.sent)} of ${bytes(progress.size)}</p>`}
      <button onClick=${cancel}>Cancel</button>
    </div>`;
  }
  return html`
    <${DropZone} title="Drop a folder or a zip here" pickers=${PICKERS} onFiles=${beginUpload}>
      <p class="muted">A subfolder for each class, or labels in CSV, COCO or Pascal VOC.</p>
    <//>
    <${Notice} error=${error} />
  `;
}
