import { datasetName, imageCount, moment, number } from "../lib/format.js";
import { isOver, usePage } from "../lib/loading.js";
import { linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Card, Heading, Status, Table } from "../parts/frames.js";
import { idTail } from "../parts/refs.js";
import { Empty, Paged } from "../parts/states.js";

const COLUMNS = [
  ["Name", (one) => html`<a href=${linkTo(one.id)}>${datasetName(one)}</a><small class="id">${idTail(one.id)}</small>`],
  ["Status", (one) => html`<${Status} of=${one.status} />`],
  ["Images", (one) => number(imageCount(one) || null), "num"],
  ["Classes", (one) => number(one.classes.length || null), "num"],
  ["Warnings", (one) => number(one.warnings.length || null), "num wide"],
  ["Added", (one) => moment(one.created_at), "num wide"],
];

export function Datasets() {
  const page = usePage("datasets", {}, { every: ({ data }) => (data.every(isOver) ? 10_000 : 1000) });
  const empty = html`<${Empty} title="No datasets yet"><a href="#/">Upload a folder of images</a>, or start with the sample.<//>`;
  return html`
    <${Heading} title="Datasets"><a class="button primary" href="#/">Add a dataset</a><//>
    <${Card}><${Paged} from=${page} empty=${empty}>${(rows) => html`<${Table} label="Datasets" rows=${rows} columns=${COLUMNS} />`}<//><//>
  `;
}
