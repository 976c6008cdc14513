// Gives a dataset's labels as a workbook, and takes an edited table back as a new version.
import { isHidden } from "../../lib/files.js";
import { linkTo } from "../../lib/routing.js";
import { html, useState } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { DropZone } from "../../parts/drop-zone.js";
import { Card } from "../../parts/frames.js";
import { Notice } from "../../parts/states.js";
import { useSaving } from "./saving.js";

const PICKERS = { "Choose a table": { accept: ".xlsx,.xls,.ods,.csv,.tsv,.txt" } };
const MOST_MB = 48; // what a request can hold in base64

const inBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",").pop());
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

async function readTable(found) {
  const entries = (await found).filter((entry) => !isHidden(entry));
  if (entries.length !== 1) throw new Error("Give one table at a time.");
  const { file } = entries[0];
  if (!file.size || file.size > MOST_MB * 1e6) throw new Error(`${file.name} is empty, or larger than ${MOST_MB} MB.`);
  return { name: file.name, content: await inBase64(file) };
}

export function EditTable({ dataset: { id } }) {
  const [{ name, content, error }, setTable] = useState({});
  const [save, refusal] = useSaving(id, { table: { labels_table: content } });
  return html`<${Card}
    title="Edit the labels in a spreadsheet"
    about="Download the table, change its labels, and drop it here. That makes a new version."
    tools=${html`<a class="button" href=${linkTo(id)}>Back</a>`}
  >
    <div class="row">
      <a class="button" href="v1/datasets/${id}/labels.xlsx" download>Download labels.xlsx</a>
      <a href="v1/datasets/${id}/labels.csv" download>or as CSV, for a program</a>
    </div>
    <${DropZone} title="Drop the edited table here" pickers=${PICKERS} onFiles=${(found) => readTable(found).then(setTable, (error) => setTable({ error }))}>
      <p class="muted">A review's table works too, as does any with the columns file and label.</p>
    <//>
    <${Notice} error=${error} />
    ${
      name &&
      html`<div class="row between">
        <strong role="status">${name}</strong>
        <${Act} kind="primary" does=${() => save("table")}>Save as a new version<//>
      </div>`
    }
    ${refusal}
  <//>`;
}
