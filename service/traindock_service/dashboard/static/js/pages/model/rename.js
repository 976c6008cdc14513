import { send } from "../../lib/api.js";
import { html } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";

export function Rename({ model, onRenamed }) {
  async function rename() {
    const name = prompt("The model's new name. Its id and its endpoints stay as they are.", model.name ?? "")?.trim();
    if (!name || name === model.name) return;
    await send("PATCH", `v1/models/${model.id}`, { name });
    onRenamed();
  }
  return html`<${Act} does=${rename}>Rename<//>`;
}
