import { send } from "../../lib/api.js";
import { html, useState } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { Dialog } from "../../parts/dialog.js";
import { TextField } from "../../parts/inputs.js";

export function Rename({ model, onRenamed }) {
  const [name, setName] = useState(); // undefined while the dialog is closed
  async function save(close) {
    if (name !== model.name) await send("PATCH", `v1/models/${model.id}`, { name });
    close();
    onRenamed();
  }
  // Enter presses a form's first submit button.
  const form = (close) => html`<form class="stack" onSubmit=${(event) => event.preventDefault()}>
    <${TextField} name="name" label="Name" about="Its id and its endpoints stay as they are." value=${name} onChange=${setName} />
    <div class="row end">
      <button type="button" onClick=${close}>Cancel</button>
      <${Act} kind="primary" disabled=${!name} does=${() => save(close)}>Save<//>
    </div>
  </form>`;
  return html`
    <${Act} does=${() => setName(model.name ?? "")}>Rename<//>
    ${name !== undefined && html`<${Dialog} title="Rename the model" onClose=${() => setName()}>${form}<//>`}
  `;
}
