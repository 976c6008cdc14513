import { dropped, picked } from "../lib/files.js";
import { bytes } from "../lib/format.js";
import { html, useRef, useState } from "../lib/view.js";
import { Notice } from "./states.js";

export const FOLDER_PICKER = { "Choose a folder": { webkitdirectory: true } };
export const ARCHIVE_PICKER = { "Choose an archive": { accept: ".zip,.tar,.tgz,.gz,.bz2,.xz" } };
export const PHOTO_PICKER = { "Choose photos": { accept: "image/*,.heic,.heif", multiple: true } };

/** `pickers` maps a button's text to its file input's attributes. */
export function DropZone({ title, pickers, onFiles, children }) {
  const [over, setOver] = useState(false);
  return html`<div
    class="drop ${over ? "over" : ""}"
    onDragOver=${() => setOver(true)}
    onDragLeave=${() => setOver(false)}
    onDrop=${(event) => {
      setOver(false);
      onFiles(dropped(event.dataTransfer));
    }}
  >
    <strong>${title}</strong>
    ${children}
    <div class="row">${Object.entries(pickers).map(([text, attributes]) => html`<${Picker} ...${{ text, attributes, onFiles }} />`)}</div>
  </div>`;
}

/** Shows the progress of `useUpload`'s upload in place of its children, and then any error. */
export function Uploading({ upload: { cancel, progress, error }, children }) {
  if (!cancel) return html`${children}<${Notice} error=${error} />`;
  return html`<div class="drop" role="status">
    <strong>${progress ? `Uploading ${progress.name ?? ""}` : "Listing the files…"}</strong>
    <progress aria-label="Upload" value=${progress?.sent} max=${progress?.size} />
    ${progress && html`<p class="muted">${bytes(progress.sent)} of ${bytes(progress.size)}</p>`}
    <button onClick=${cancel}>Cancel</button>
  </div>`;
}

function Picker({ text, attributes, onFiles }) {
  const input = useRef();
  function take() {
    onFiles(picked(input.current));
    input.current.value = ""; // so that the same file can be picked again
  }
  return html`<button onClick=${() => input.current.click()}>${text}</button>
    <input ref=${input} type="file" hidden onChange=${take} ...${attributes} />`;
}
