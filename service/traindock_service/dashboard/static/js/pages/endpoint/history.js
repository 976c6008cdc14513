import { moment } from "../../lib/format.js";
import { usePage } from "../../lib/loading.js";
import { html } from "../../lib/view.js";
import { Evidence } from "../../parts/evidence.js";
import { Card } from "../../parts/frames.js";
import { Ref } from "../../parts/refs.js";
import { Paged } from "../../parts/states.js";

const ACTIONS = { create: "Created with", set: "Set to", promote: "Promoted", rollback: "Rolled back to" };

export function History({ endpoint: { name, model } }) {
  const page = usePage(`endpoints/${name}/history`, { limit: 10 }, { refresh: model });
  const entry = (move, at) => html`<li key=${move.id} class="stack">
    <p>
      <strong>${ACTIONS[move.action] ?? move.action}</strong> <${Ref} id=${move.model} />${move.action === "promote" && !move.evidence && ", with no comparison"}
      <small>${moment(move.created_at)}${move.created_by && `, by the key ${move.created_by}`}</small>
    </p>
    ${move.evidence && html`<details open=${at === 0}><summary>The evidence</summary><div class="stack"><${Evidence} of=${move.evidence} model=${move.model} /></div></details>`}
  </li>`;
  return html`<${Card} title="History"><${Paged} from=${page}>${(moves) => html`<ul class="entries" aria-label="History">${moves.map(entry)}</ul>`}<//><//>`;
}
