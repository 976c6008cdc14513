import { post, session } from "../../lib/api.js";
import { html, useState } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { NewKey } from "../../parts/new-key.js";

/** Makes a predict-only key for the endpoint, or says who can. */
export function AppKey({ name }) {
  const [made, setMade] = useState();
  const make = async () => setMade(await post("keys", { name: `${name} app`, role: "predict_only", endpoint: name }));
  if (made) return html`<${NewKey} of=${made} onDone=${() => setMade()} />`;
  return html`<div class="row">
    ${session.admin && html`<${Act} does=${make}>Make a key for the app<//>`}
    <p class="muted">
      Give the app a key that can do nothing else.${" "}
      ${session.admin ? html`Revoke it under <a href="#/keys">Keys</a>.` : html`An admin makes one here, or with <code>traindock keys create app --predict-only ${name}</code>`}
    </p>
  </div>`;
}
