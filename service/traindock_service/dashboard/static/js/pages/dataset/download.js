import { datasetName, imageCount } from "../../lib/format.js";
import { html } from "../../lib/view.js";

const MOST_IMAGES = 250_000; // in the service's zip

export function DownloadDataset({ dataset }) {
  if (imageCount(dataset) <= MOST_IMAGES)
    return html`<a class="button" href="v1/datasets/${dataset.id}/dataset.zip" download="${datasetName(dataset)}.zip" title="Its images and labels, as a zip">Download</a>`;
  return html`<button onClick=${() => alert(`It is too large for one zip. Run: traindock datasets download ${dataset.id}`)}>Download</button>`;
}
