// Each dataset once, with its versions and its failed tries under it.
import { counted, datasetName, imageCount, moment } from "../lib/format.js";
import { linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Heading, Status } from "../parts/frames.js";
import { Listing } from "../parts/listing.js";
import { OverviewLink } from "../parts/overview-link.js";
import { idTail } from "../parts/refs.js";
import { Empty } from "../parts/states.js";
import { Versions } from "./overview/versions.js";

const isReading = ({ versions }) => versions[0]?.status === "ingesting";

export function Datasets({ query }) {
  const empty = html`<${Empty} title="No datasets yet"><a href="#/start">Upload a folder of images</a>, or start with the sample.<//>`;
  return html`
    <${Heading} title="Datasets"><a class="button primary" href="#/start">Add a dataset</a><//>
    <${Listing} path="overviews" section="datasets" every=${({ data }) => (data.some(isReading) ? 1000 : 10_000)} ...${{ query, empty }}>
      ${(rows) => html`<ul class="things" aria-label="Datasets">${rows.map((one) => html`<${Group} key=${one.id} overview=${one} />`)}</ul>`}
    <//>
  `;
}

function Group({ overview }) {
  const { id, dataset, versions, version_count, tries, inboxes } = overview;
  const shown = dataset ?? versions[0] ?? inboxes[0];
  const failed = [...versions, ...tries].filter((one) => one.status === "failed").length;
  const facts = dataset && [counted(imageCount(dataset), "image"), counted(dataset.classes.length, "class", "classes"), dataset.warnings.length > 0 && counted(dataset.warnings.length, "warning")];
  const under = [version_count > 0 && counted(version_count, "version"), tries.length > 0 && counted(tries.length, "earlier try", "earlier tries")];
  return html`<li>
    <div>
      <p><a href=${linkTo(shown.id)}><strong>${datasetName(shown)}</strong></a> <span class="id muted">${idTail(shown.id)}</span></p>
      <small>${moment(shown.created_at)}</small>
    </div>
    <p class="muted">
      <${Status} of=${isReading(overview) ? "ingesting" : (shown.status ?? "in_an_inbox")} /> ${facts?.filter(Boolean).join(", ")}
    </p>
    <div><${OverviewLink} of=${id} /></div>
    ${
      (version_count > 1 || tries.length > 0) &&
      html`<details><summary>${under.filter(Boolean).join(" and ")}${failed > 0 && ` (${failed} failed)`}</summary><${Versions} overview=${overview} /></details>`
    }
  </li>`;
}
