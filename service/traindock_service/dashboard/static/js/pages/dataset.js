import { get, listAll, post } from "../lib/api.js";
import { datasetName, moment, number, words } from "../lib/format.js";
import { untilOver, useLoad } from "../lib/loading.js";
import { go, link, linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Act, Delete } from "../parts/actions.js";
import { Card, Figures, Heading } from "../parts/frames.js";
import { Offers } from "../parts/offers.js";
import { OverviewLink } from "../parts/overview-link.js";
import { Unreadable } from "../parts/reading.js";
import { Found, Loaded } from "../parts/states.js";
import { hasBoxes, hasVerdicts, taskOf } from "../tasks/index.js";
import { AddPhotos } from "./dataset/add-photos.js";
import { BoxReport, PendingBoxes } from "./dataset/boxes.js";
import { ClassImages } from "./dataset/class-images.js";
import { Classes } from "./dataset/classes.js";
import { DownloadDataset } from "./dataset/download.js";
import { Changes, History, NewerVersion, Roles } from "./dataset/history.js";
import { InboxOffer } from "./dataset/inbox-offer.js";
import { Relatives } from "./dataset/relatives.js";
import { Rereading } from "./dataset/rereading.js";
import { EditTable } from "./dataset/table.js";
import { Warnings } from "./dataset/warnings.js";

export function Dataset({ id, query }) {
  const loaded = useLoad(() => get(`datasets/${id}`), [id], { every: untilOver });
  return html`<${Found} noun="dataset" from=${loaded}>
    ${(dataset) => html`
      <${Heading} title=${datasetName(dataset)} status=${dataset.status} about=${html`<span class="id">${id}</span> · ${moment(dataset.created_at)}`}>
        <${OverviewLink} of=${id} />
        ${
          // Beside some images, it would seem to delete those.
          !query.has("view") &&
          !query.has("class") &&
          html`<${Delete} section="datasets" id=${id} question="Delete this dataset and its images? Its other versions stay, and so do the models that were trained on it." />`
        }
        ${
          dataset.status === "ready" &&
          html`<${DownloadDataset} dataset=${dataset} />
            <${LabelTools} dataset=${dataset} />
            <a class="button" href=${linkTo(id, { view: "add" })}>Add photos</a>
            <a class="button primary" href=${link("", { dataset: id })}>Train on it</a>`
        }
      <//>
      ${dataset.error && html`<${Unreadable} dataset=${dataset} onDataset=${(other) => go(linkTo(other))} />`}
      ${dataset.status === "ingesting" && html`<progress aria-label="Checking the images" />`}
      ${dataset.status === "ready" && html`<${NewerVersion} id=${id} />${hasBoxes(dataset) && html`<${PendingBoxes} dataset=${dataset} />`}<${View} ...${{ dataset, query }} />`}
    `}
  <//>`;
}

function LabelTools({ dataset }) {
  const { id } = dataset;
  if (hasBoxes(dataset)) return html`<a class="button" href="v1/datasets/${id}/annotations.json" download>Download as COCO</a>`;
  return html`${!hasVerdicts(dataset) && html`<${Act} does=${() => openReview(id)}>Review labels<//>`}
    <a class="button" href=${linkTo(id, { view: "table" })}>Edit in a spreadsheet</a>`;
}

/** A dataset never changes, so an earlier review of it still holds. */
async function openReview(id) {
  const earlier = (await listAll("jobs", { kind: "review" })).find(
    (job) => job.spec.dataset === id && !["failed", "cancelled"].includes(job.status),
  );
  go(link(`reviews/${(earlier ?? (await post(`datasets/${id}/review`, {}))).id}`));
}

function View({ dataset, query }) {
  if (query.get("view") === "add") return html`<${AddPhotos} dataset=${dataset} />`;
  if (query.get("view") === "read" && !dataset.parent) return html`<${Rereading} dataset=${dataset} />`;
  if (query.get("view") === "table" && !hasBoxes(dataset)) return html`<${EditTable} dataset=${dataset} />`;
  if (query.get("view") === "unlabelled") return html`<${ClassImages} key="" dataset=${dataset} />`;
  if (query.get("view") === "images") return html`<${ClassImages} key="all" dataset=${dataset} isAll />`;
  if (query.has("class")) return html`<${ClassImages} key=${query.get("class")} dataset=${dataset} label=${query.get("class")} />`;
  return html`<${Report} dataset=${dataset} />`;
}

function Report({ dataset }) {
  const { id, splits } = dataset;
  const loaded = useLoad(() => get(`datasets/${id}/report`), [id]);
  return html`<${Loaded} from=${loaded}>
    ${(report) => html`
      <${Figures}
        of=${[
          ["Classes", number(report.classes.length), taskOf(dataset).about],
          hasVerdicts(dataset) && ["Normal class", dataset.normal_class ?? "Not known", dataset.normal_class ? "any other class is a fault" : "choose it when you train"],
          ...["train", "validation", "test"].map((split) => [words(split), number(splits[split]), splits[split] > 0 && "images"]),
          dataset.model_labelled > 0 && ["Model-labelled", number(dataset.model_labelled), "accepted suggestions, only trained on"],
          ["Median size", `${report.widths.median} × ${report.heights.median}`, "pixels"],
        ]}
      />
      ${dataset.changes && html`<${Changes} dataset=${dataset} />`}
      ${report.warnings.length > 0 && html`<${Warnings} dataset=${id} report=${report} />`}
      ${dataset.offers.length > 0 && html`<${Card}><${Offers} dataset=${dataset} onDataset=${(other) => go(linkTo(other))} /><//>`}
      ${hasBoxes(dataset) && html`<${BoxReport} dataset=${dataset} classes=${report.classes} />`}
      <${InboxOffer} dataset=${dataset} warnings=${report.warnings} />
      <${Classes} dataset=${id} classes=${report.classes} hasBoxes=${hasBoxes(dataset)} />
      <${Roles} dataset=${dataset} report=${report} />
      ${report.relatives.length > 0 && html`<${Relatives} relatives=${report.relatives} />`}
      <${History} id=${id} />
    `}
  <//>`;
}
