import { counted, moment, number } from "../../lib/format.js";
import { linkTo } from "../../lib/routing.js";
import { html } from "../../lib/view.js";
import { Status, Table } from "../../parts/frames.js";
import { idTail } from "../../parts/refs.js";

/** An overview's newest versions, and then the tries that they replaced. */
export function Versions({ overview: { name, versions, version_count, tries } }) {
  const columns = [
    ["Version", (one) => html`<a href=${linkTo(one.id)}>${tries.includes(one) ? "Earlier try" : `Version ${one.version}`}</a> <span class="id">${idTail(one.id)}</span>`],
    ["Status", (one) => html`<${Status} of=${one.status} />`],
    ["Images", (one) => number(one.images || null), "num"],
    ["Added", (one) => moment(one.created_at), "num wide"],
  ];
  const earlier = version_count - versions.length;
  return html`<${Table} label="Versions of ${name}" rows=${[...versions, ...tries]} columns=${columns} />
    ${earlier > 0 && html`<small>A version's page also lists the ${counted(earlier, "earlier version")}.</small>`}`;
}
