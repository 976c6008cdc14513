import { datasetName, imageCount } from "../../lib/format.js";
import { html, useState } from "../../lib/view.js";
import { Dialog } from "../../parts/dialog.js";

const MOST_IMAGES = 250_000; // in the service's zip

export function DownloadDataset({ dataset }) {
  const [isOpen, setOpen] = useState(false);
  if (imageCount(dataset) <= MOST_IMAGES)
    return html`<a class="button" href="v1/datasets/${dataset.id}/dataset.zip" download="${datasetName(dataset)}.zip" title="Its images and labels, as a zip">Download</a>`;
  const advice = (close) => html`
    <p>To download it, run <code>traindock datasets download ${dataset.id}</code></p>
    <div class="row end"><button onClick=${close}>Close</button></div>
  `;
  return html`
    <button onClick=${() => setOpen(true)}>Download</button>
    ${isOpen && html`<${Dialog} title="It is too large for one zip" onClose=${() => setOpen(false)}>${advice}<//>`}
  `;
}
