import { list } from "../lib/api.js";
import { bytes } from "../lib/format.js";
import { useLoad } from "../lib/loading.js";
import { html } from "../lib/view.js";
import { Card, Table } from "./frames.js";
import { Loaded } from "./states.js";

const CARD = "README.md";

/** Shows nothing if the job has no such file, as when its table is too large for Excel. */
export function WorkbookLink({ job, name }) {
  const { data: files } = useLoad(() => list(`jobs/${job}/artifacts`), [job]);
  return files?.some((file) => file.name === name) && html`<a class="button" href="v1/jobs/${job}/artifacts/${name}" download>Download for Excel</a>`;
}

/** Returns a model's newest export in each format. Those for Custom Vision take other pixels, and so are left out. */
async function exportedFiles(model) {
  const jobs = (await list("jobs", { model, kind: "export", status: "succeeded" })).filter(({ spec }) => !spec.float_pixels);
  return [...Map.groupBy(jobs, (job) => job.spec.format).values()].map(([{ id, result }]) => ({ ...result.file, path: `jobs/${id}` }));
}

/** With a `model`, it also has the files that were exported from that. */
export function Downloads({ path, model, refresh }) {
  const own = async () => (await list(`${path}/artifacts`)).map((file) => ({ ...file, path }));
  const load = async () => (await Promise.all([own(), model ? exportedFiles(model) : []])).flat();
  const files = useLoad(load, [path], { refresh, every: () => (model ? 5000 : 0) });
  const columns = [
    ["File", ({ name, path }) => html`<a href="v1/${path}/artifacts/${encodeURIComponent(name)}" download>${name}</a>${name === CARD && html`<small>The model card, for Hugging Face</small>`}`],
    ["Size", ({ size }) => bytes(size), "num"],
  ];
  return html`<${Card} title="Downloads">
    <${Loaded} from=${files}>
      ${(rows) => (rows.length ? html`<${Table} label="Files" ...${{ rows, columns }} />` : html`<p class="muted">No files yet.</p>`)}
    <//>
  <//>`;
}
