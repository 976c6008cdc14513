import { get } from "../lib/api.js";
import { moment, number, words } from "../lib/format.js";
import { untilOver, useLoad } from "../lib/loading.js";
import { go, link, linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Figures, Heading } from "../parts/frames.js";
import { Delete } from "../parts/inputs.js";
import { Reread } from "../parts/reread.js";
import { Loaded, Notice } from "../parts/states.js";
import { Classes, ClassImages } from "./dataset/classes.js";
import { Warnings } from "./dataset/warnings.js";

export function Dataset({ id, query }) {
  const loaded = useLoad(() => get(`datasets/${id}`), [id], { every: untilOver });
  return html`<${Loaded} from=${loaded}>
    ${(dataset) => html`
      <${Heading} title=${dataset.name} status=${dataset.status} about=${html`<span class="id">${id}</span> · ${moment(dataset.created_at)}`}>
        <${Delete} section="datasets" id=${id} question="Delete this dataset and its images? Models that were trained on it stay." />
        ${dataset.status === "ready" && html`<a class="button primary" href=${link("", { dataset: id })}>Train on it</a>`}
      <//>
      <${Notice} error=${dataset.error} />
      ${dataset.error && html`<${Reread} dataset=${dataset} onDataset=${(other) => go(linkTo(other))} />`}
      ${dataset.status === "ingesting" && html`<progress aria-label="Checking the images" />`}
      ${dataset.status === "ready" && html`<${Report} dataset=${dataset} label=${query.get("class")} />`}
    `}
  <//>`;
}

function Report({ dataset: { id, splits }, label }) {
  const loaded = useLoad(() => get(`datasets/${id}/report`), [id]);
  if (label !== null) return html`<${ClassImages} dataset=${id} label=${label} />`;
  return html`<${Loaded} from=${loaded}>
    ${(report) => html`
      <${Figures}
        of=${[
          ["Classes", number(report.classes.length), `read as ${report.layout}`],
          ...["train", "validation", "test"].map((split) => [
            words(split),
            number(splits[split]),
            splits[split] && "images",
          ]),
          ["Median size", `${report.widths.median} × ${report.heights.median}`, "pixels"],
        ]}
      />
      ${report.warnings.length > 0 && html`<${Warnings} dataset=${id} report=${report} />`}
      <${Classes} dataset=${id} classes=${report.classes} />
    `}
  <//>`;
}
