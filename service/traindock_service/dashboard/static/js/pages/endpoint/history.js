import { moment } from "../../lib/format.js";
import { usePage } from "../../lib/loading.js";
import { html } from "../../lib/view.js";
import { Evidence } from "../../parts/evidence.js";
import { Card, Status } from "../../parts/frames.js";
import { Ref } from "../../parts/refs.js";
import { Paged, prose } from "../../parts/states.js";
import { UNDECIDED_ADVICE } from "../job/promotion.js";

const ACTIONS = { create: "Created with", set: "Set to", promote: "Promoted", rollback: "Rolled back to" };

/** A refusal leaves the endpoint's revision as it is, so the list also loads by the clock. */
export function History({ endpoint: { name, revision } }) {
  const page = usePage(`endpoints/${name}/history`, { limit: 10, refusals: true }, { every: () => 3000, refresh: revision });
  const entry = (move, at) => html`<${Entry} key=${move.id} move=${move} isLatest=${at === 0 && !page.back} />`;
  return html`<${Card} title="History"><${Paged} from=${page}>${(moves) => html`<ul class="entries" aria-label="History">${moves.map(entry)}</ul>`}<//><//>`;
}

function Entry({ move: { action, model, evidence, error, created_at, created_by }, isLatest }) {
  const isRefused = action === "refuse";
  return html`<li class="stack">
    <p>
      ${isRefused ? html`<${Status} of="not_promoted" />` : html`<strong>${ACTIONS[action] ?? action}</strong>`}${" "}
      <${Ref} id=${model} />${action === "promote" && !evidence && ", with no comparison"}
      <small>${moment(created_at)}${created_by && `, by the key ${created_by}`}</small>
    </p>
    ${error && html`<p class=${isLatest ? "" : "muted"}>${prose(error.message)}</p>`}
    ${evidence && html`<details open=${isLatest}><summary>The evidence</summary><div class="stack"><${Evidence} of=${evidence} model=${model} /></div></details>`}
    ${isLatest && isRefused && evidence?.verdict === "undecided" && html`<p>${UNDECIDED_ADVICE}</p>`}
  </li>`;
}
