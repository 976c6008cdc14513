// What else an upload can become. The service makes the offers, and one press takes one.
import { post } from "../lib/api.js";
import { makeInboxFrom } from "../lib/inboxes.js";
import { go, linkTo } from "../lib/routing.js";
import { html, useState } from "../lib/view.js";
import { hasBoxes } from "../tasks/index.js";
import { Act } from "./actions.js";
import { FasterNetwork, networkOf } from "./faster-network.js";

export const Choice = ({ reason, children }) => html`<div class="row between choice"><p>${reason}</p>${children}</div>`;

/** `children` are further choices. */
export function Offers({ dataset: { id, offers }, onDataset, children }) {
  const [isFaster, setFaster] = useState(false);
  async function take({ makes, options }) {
    if (makes === "inbox") go(linkTo(await makeInboxFrom(id, { ...options, model: networkOf(isFaster) })));
    else onDataset((await post("datasets/import", { source: id, ...options })).id);
  }
  return html`<div class="stack">
    <p><strong>What do you want from these photos?</strong><small>No choice needs a second upload.</small></p>
    ${offers.map(
      (offer) => html`
        <${Choice} reason=${offer.reason}><${Act} does=${() => take(offer)}>${offer.title}<//><//>
        ${offer.makes === "inbox" && !hasBoxes(offer.options) && html`<${FasterNetwork} value=${isFaster} onChange=${setFaster} />`}
      `,
    )}
    ${children}
  </div>`;
}
