import { list, post, session } from "../../lib/api.js";
import { bytes } from "../../lib/format.js";
import { useAction, useLoad } from "../../lib/loading.js";
import { uploadDataset } from "../../lib/uploading.js";
import { html, useEffect, useRef, useState } from "../../lib/view.js";
import { Card } from "../../parts/frames.js";
import { Act, DropZone, Select } from "../../parts/inputs.js";
import { Loaded, Notice } from "../../parts/states.js";

const PICKERS = { "Choose a folder": { webkitdirectory: true }, "Choose an archive": { accept: ".zip,.tar,.tgz,.gz,.bz2,.xz" } };

export function Source({ onDataset }) {
  const datasets = useLoad(async () => (await list("datasets", { limit: 200 })).filter((one) => one.status !== "failed"), []);
  const sample = async () => onDataset((await post("datasets/import", { source: "digits" })).id);
  return html`<${Card} title="1. Images">
    ${session.read_only
      ? html`<${Notice} tone="warn">This key is read-only. It can look at everything and try models, but not upload or train.<//>`
      : html`<${Upload} onDataset=${onDataset} />`}
    <${Loaded} from=${datasets}>
      ${(found) =>
        found.length
          ? html`<${Select}
              label="Or use a dataset that is already here"
              options=${[["", "Choose…"], ...found.map((one) => [one.id, one.name])]}
              onChange=${onDataset}
            />`
          : html`<div class="row between">
              <p><strong>No images to hand?</strong> <span class="muted">The bundled sample of handwritten digits needs no upload.</span></p>
              <${Act} kind="primary" does=${sample}>Use the sample<//>
            </div>`}
    <//>
  <//>`;
}

function Upload({ onDataset }) {
  const action = useAction();
  const [progress, setProgress] = useState(null);
  const stop = useRef();
  const isShown = useRef(true);
  useEffect(() => () => (isShown.current = false), []);
  const send = (entries) =>
    action.run(async () => {
      const warn = (event) => event.preventDefault();
      stop.current = new AbortController();
      setProgress(null);
      addEventListener("beforeunload", warn);
      try {
        const dataset = await uploadDataset(await entries, { onProgress: setProgress, signal: stop.current.signal });
        if (isShown.current) onDataset(dataset.id); // an upload goes on while other pages are looked at
      } finally {
        removeEventListener("beforeunload", warn);
      }
    });
  if (action.busy) {
    return html`<div class="drop" role="status">
      <strong>${progress ? `Uploading ${progress.name}` : "Listing the files…"}</strong>
      <progress aria-label="Upload" value=${progress?.sent} max=${progress?.size} />
      ${progress && html`<p class="muted">${bytes(progress.sent)} of ${bytes(progress.size)}</p>`}
      <button onClick=${() => stop.current.abort()}>Cancel</button>
    </div>`;
  }
  return html`
    <${DropZone} title="Drop a folder or a zip here" pickers=${PICKERS} onFiles=${send}>
      <p class="muted">A subfolder for each class, or labels in CSV, COCO or Pascal VOC.</p>
    <//>
    <${Notice} error=${action.error} />
  `;
}
