import { post } from "../lib/api.js";
import { html, useState } from "../lib/view.js";
import { Act, TextField } from "./inputs.js";

const OPTIONS = ["layout", "labels", "file_column", "label_column", "label_pattern", "exclude", "encoding", "box_frame"];

/** A failed dataset's upload is kept, so that the options which its error names can be tried without sending it again. */
export function Reread({ dataset: { upload, name }, onDataset }) {
  const [options, setOptions] = useState({});
  const field = (option) =>
    html`<${TextField} label=${option} placeholder="Automatic" onChange=${(text) => setOptions({ ...options, [option]: text || undefined })} />`;
  const reread = async () => onDataset((await post("datasets/import", { source: upload, name, ...options })).id);
  return (
    upload &&
    html`<details>
      <summary>Read it again with other options</summary>
      <div class="fields">${OPTIONS.map(field)}</div>
      <div class="row end"><${Act} kind="primary" does=${reread}>Read again<//></div>
    </details>`
  );
}
