import { moment, number } from "../lib/format.js";
import { mayManage, unlabelledCount } from "../lib/inboxes.js";
import { link, linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Heading, Table } from "../parts/frames.js";
import { Listing } from "../parts/listing.js";
import { idTail } from "../parts/refs.js";
import { Empty } from "../parts/states.js";
import { NewInbox } from "./inbox/create.js";

const COLUMNS = [
  ["Name", (one) => html`<a href=${linkTo(one.id)}>${one.name}</a><small class="id">${idTail(one.id)}</small>`],
  ["Photos", (one) => number(one.images), "num"],
  ["Labelled", (one) => number(one.labelled), "num"],
  ["Left", (one) => number(unlabelledCount(one)), "num"],
  ["Classes", (one) => number(one.classes.length), "num wide"],
  ["Made", (one) => moment(one.created_at), "num wide"],
];

export const Inboxes = ({ query }) =>
  query.get("view") === "new" && mayManage() ? html`<${NewInbox} dataset=${query.get("dataset")} />` : html`<${List} query=${query} />`;

function List({ query }) {
  const making = mayManage() && link("inboxes", { view: "new" });
  const empty = html`<${Empty} title="No inboxes yet">${making && html`<a href=${making}>Start from photos that have no labels</a>`}<//>`;
  return html`
    <${Heading} title="Inboxes" about="An inbox holds photos that have no labels. It suggests labels, and learns from each of yours.">
      ${making && html`<a class="button primary" href=${making}>New inbox</a>`}
    <//>
    <${Listing} path="inboxes" ...${{ query, empty }}>${(rows) => html`<${Table} label="Inboxes" rows=${rows} columns=${COLUMNS} />`}<//>
  `;
}
