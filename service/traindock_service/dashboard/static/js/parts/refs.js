// Mentions of records, and choices among them. Names need not be unique, so each comes with the end of its id.
import { counted, datasetName, imageCount, modelName, moment, shortId } from "../lib/format.js";
import { useRecord } from "../lib/records.js";
import { hasPage, linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { lineScore } from "./scores.js";

const NOUNS = { ds: "dataset", cmp: "comparison" };
const NAMES = { ds: datasetName, inbox: ({ name }) => name, model: modelName };

export const nounOf = (id) => NOUNS[id.split("_")[0]] ?? id.split("_")[0];
export const idTail = (id) => `…${id.slice(-6)}`;

/** Links to a record by its name. A deleted record is called that, and has no link. */
export function Ref({ id }) {
  const record = useRecord(id);
  if (!id || !hasPage(id)) return id ?? "–";
  const kind = id.split("_")[0];
  if (record === null) return html`<span class="muted" title=${id}>a deleted ${nounOf(id)} <span class="id">${idTail(id)}</span></span>`;
  return record && NAMES[kind]
    ? html`<a href=${linkTo(id)} title=${id}>${NAMES[kind](record)} <span class="id">${idTail(id)}</span></a>`
    : html`<a class="id" href=${linkTo(id)} title=${id}>${shortId(id)}</a>`;
}

const option = (one, ...parts) => [one.id, [...parts, moment(one.created_at), idTail(one.id)].filter(Boolean).join(" · ")];
export const datasetOption = (one) => option(one, datasetName(one), counted(imageCount(one), "image"));
/** With no score, because each model's is of other images. */
export const modelOption = (one) => option(one, modelName(one), one.name && one.backbone, one.precision.toUpperCase(), one.line && `line ${lineScore(one.line.threshold)}`);
