import { list } from "../lib/api.js";
import { bytes } from "../lib/format.js";
import { useLoad } from "../lib/loading.js";
import { html } from "../lib/view.js";
import { Card, Table } from "./frames.js";
import { Loaded } from "./states.js";

/** Shows nothing if the job has no such file, as when its table is too large for Excel. */
export function WorkbookLink({ job, name }) {
  const { data: files } = useLoad(() => list(`jobs/${job}/artifacts`), [job]);
  return files?.some((file) => file.name === name) && html`<a class="button" href="v1/jobs/${job}/artifacts/${name}" download>Download for Excel</a>`;
}

export function Downloads({ path, refresh }) {
  const files = useLoad(() => list(`${path}/artifacts`), [path], { refresh });
  const columns = [
    ["File", ({ name }) => html`<a href="v1/${path}/artifacts/${encodeURIComponent(name)}" download>${name}</a>`],
    ["Size", ({ size }) => bytes(size), "num"],
  ];
  return html`<${Card} title="Downloads">
    <${Loaded} from=${files}>
      ${(rows) => (rows.length ? html`<${Table} label="Files" ...${{ rows, columns }} />` : html`<p class="muted">No files yet.</p>`)}
    <//>
  <//>`;
}
