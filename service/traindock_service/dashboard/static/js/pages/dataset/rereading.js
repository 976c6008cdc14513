// Reads a dataset's files again with other options, and says how long they are kept for that.
import { find, remove } from "../../lib/api.js";
import { bytes, moment } from "../../lib/format.js";
import { useLoad } from "../../lib/loading.js";
import { go, linkTo } from "../../lib/routing.js";
import { html } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { Card } from "../../parts/frames.js";
import { ReadAgain } from "../../parts/reading.js";
import { Loaded, Notice } from "../../parts/states.js";

export function Rereading({ dataset }) {
  const { id, source, upload } = dataset;
  const loaded = useLoad(async () => ({ kept: upload && (await find(`uploads/${upload}`)) }), [id]);
  const form = html`<${ReadAgain} key=${id} dataset=${dataset} onDataset=${(other) => go(linkTo(other))} />`;
  async function free() {
    if (!confirm("Delete the upload? The dataset stays whole, but cannot be read again.")) return;
    await remove(`uploads/${upload}`);
    loaded.reload();
  }
  function content({ kept }) {
    if (!["upload", "stored"].includes(source)) return html`<p>It is read from <code>${source}</code>, as that is now.</p>${form}`;
    if (!kept) return html`<${Notice} tone="info">Its files are no longer kept. <a href="#/start">Upload them again</a>, with the new options.<//>`;
    return html`<div class="row between">
        <p>Its upload takes ${bytes(kept.size)}, and is kept until ${moment(kept.expires_at)}.</p>
        <${Act} does=${free}>Delete the upload<//>
      </div>
      ${form}`;
  }
  return html`<${Card}
    title="Read again with other options"
    about="This makes a new dataset of the same files. The present one and its versions stay as they are."
    tools=${html`<a class="button" href=${linkTo(id)}>Back</a>`}
  >
    <${Loaded} from=${loaded}>${content}<//>
  <//>`;
}
