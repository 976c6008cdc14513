import { listAll, put } from "../../lib/api.js";
import { refusal } from "../../lib/refusals.js";
import { go, link } from "../../lib/routing.js";
import { html, useState } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { TextField } from "../../parts/inputs.js";

export function NewEndpoint({ model }) {
  const [name, setName] = useState("");
  async function create() {
    if (!/^[a-z\d][\w.-]*$/i.test(name))
      throw refusal("name", "A name has Latin letters and digits, with dots, dashes or underscores after the first. Try one such as recycling-bins.");
    // The same request would repoint an endpoint that exists, with no check of the model.
    const existing = (await listAll("endpoints")).find((one) => one.name === name);
    if (existing && existing.model !== model)
      throw refusal("name", `There is already an endpoint ${name}. Choose another name, or promote the model on that endpoint's page.`);
    await put(`endpoints/${name}`, { model });
    go(link(`endpoints/${name}`));
  }
  return html`<div class="row foot">
    <${TextField} name="name" label="A new endpoint's name" placeholder="bins" value=${name} onChange=${setName} />
    <${Act} kind="primary" disabled=${!name} does=${create}>Create<//>
  </div>`;
}
