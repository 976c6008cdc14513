// The way from a dataset to an inbox.
import { listAll } from "../../lib/api.js";
import { counted } from "../../lib/format.js";
import { addSource, makeInboxFrom, mayManage } from "../../lib/inboxes.js";
import { useLoad } from "../../lib/loading.js";
import { go, link, linkTo } from "../../lib/routing.js";
import { html, useState } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { FasterNetwork, networkOf } from "../../parts/faster-network.js";
import { Card } from "../../parts/frames.js";
import { Ref } from "../../parts/refs.js";
import { hasBoxes } from "../../tasks/index.js";

export function InboxOffer({ dataset, warnings }) {
  const { id, name } = dataset;
  const [isFaster, setFaster] = useState(false);
  const inboxes = useLoad(async () => (await listAll("inboxes")).filter((one) => [one.dataset, one.committing].includes(id)), [id]).data;
  const unlabelled = warnings.find((one) => one.code === "unlabelled")?.count;
  if (!inboxes || !mayManage()) return null;
  const [own] = inboxes;
  async function send() {
    if (own) await addSource(own.id, id);
    go(linkTo(own?.id ?? (await makeInboxFrom(id, { name, dataset: id, model: networkOf(isFaster) }))));
  }
  return html`<${Card}><div class="row between">
    <p>
      <strong>${unlabelled ? `${counted(unlabelled, "image was", "images were")} set aside for having no label.` : "More photos, with no labels?"}</strong>
      <small>${own ? html`The inbox <${Ref} id=${own.id} />` : "An inbox"} suggests labels from this dataset's, and makes its next version.</small>
    </p>
    ${
      unlabelled
        ? html`<${Act} does=${send}>Label them in an inbox<//>`
        : html`<a class="button" href=${own ? linkTo(own.id) : link("inboxes", { view: "new", dataset: id })}>${own ? "Open the inbox" : "Make an inbox for it"}</a>`
    }
  </div>${unlabelled && !own && !hasBoxes(dataset) && html`<${FasterNetwork} value=${isFaster} onChange=${setFaster} />`}<//>`;
}
