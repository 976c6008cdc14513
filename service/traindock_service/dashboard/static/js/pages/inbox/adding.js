import { addingFiles, addSource } from "../../lib/inboxes.js";
import { html, useState } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { ARCHIVE_PICKER, DropZone, FOLDER_PICKER, PHOTO_PICKER, Uploading } from "../../parts/drop-zone.js";
import { Card } from "../../parts/frames.js";
import { TextField } from "../../parts/inputs.js";

/** Returns the purpose of an upload to an inbox. */
export const uploadTo = (id) => `inbox ${id}`;

export function PhotoSource({ onFiles, onAddress }) {
  const [address, setAddress] = useState("");
  return html`
    <${DropZone} title="Drop photos, a folder or a zip here" pickers=${{ ...FOLDER_PICKER, ...ARCHIVE_PICKER, ...PHOTO_PICKER }} onFiles=${onFiles}>
      <p class="muted">They need no labels, and folders' names give none.</p>
    <//>
    <div class="row foot">
      <${TextField} name="source" label="Or an address in a bucket" placeholder="s3://bucket/photos/" value=${address} onChange=${setAddress} />
      <${Act} disabled=${!address} does=${() => onAddress(address)}>Add from there<//>
    </div>
  `;
}

export function AddPhotos({ inbox: { id, images, jobs }, upload, onAdded }) {
  const isAwaited = !images && jobs.length > 0;
  const about = isAwaited ? "You can label as soon as the first ones appear, and add more at any time." : "A photo that is already here is kept once.";
  return html`<${Card} title=${isAwaited ? "The photos are on their way" : "Add photos"} about=${about}>
    <${Uploading} upload=${upload}>
      <${PhotoSource} onFiles=${(entries) => upload.begin(addingFiles(id, entries))} onAddress=${(address) => addSource(id, address).then(onAdded)} />
    <//>
  <//>`;
}
