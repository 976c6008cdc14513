import { bytes, modelName, modelOrigin, moment, number } from "../lib/format.js";
import { linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Heading, Table } from "../parts/frames.js";
import { Listing } from "../parts/listing.js";
import { idTail, Ref } from "../parts/refs.js";
import { Score } from "../parts/scores.js";
import { Empty } from "../parts/states.js";
import { ImportModel } from "./models/import.js";

const COLUMNS = [
  [
    "Model",
    (one) =>
      html`<a href=${linkTo(one.id)}>${modelName(one)}</a><small>${[one.backbone, modelOrigin(one), idTail(one.id)].filter(Boolean).join(", ")}</small>`,
  ],
  ["Precision", (one) => one.precision.toUpperCase()],
  ["Dataset", (one) => html`<${Ref} id=${one.dataset} />`],
  ["Score", (one) => html`<${Score} of=${one} />`, "num"],
  ["Classes", (one) => number(one.classes.length), "num wide"],
  ["Size", (one) => bytes(one.size), "num wide"],
  ["Made", (one) => moment(one.created_at), "num wide"],
];

export function Models({ query }) {
  const empty = html`<${Empty} title="No models yet">Each training job leaves one here. <a href="#/start">Train one</a><//>`;
  return html`
    <${Heading} title="Models" about="Scores can be compared only where the dataset and the images are the same." />
    <${ImportModel} />
    <${Listing} path="models" filters=${["dataset"]} ...${{ query, empty }}>${(rows) => html`<${Table} stacks label="Models" rows=${rows} columns=${COLUMNS} />`}<//>
  `;
}
