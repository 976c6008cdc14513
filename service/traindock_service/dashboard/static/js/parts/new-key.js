import { html } from "../lib/view.js";
import { Code } from "./snippets.js";

/** The secret is only in its caller's state, so it goes with the page. */
export const NewKey = ({ of: { name, secret }, onDone }) => html`<div class="notice good stack" role="status">
  <p><strong>Copy the key “${name}” now.</strong> It cannot be shown again.</p>
  <${Code} of=${secret} />
  <div class="row"><button onClick=${onDone}>I have saved it</button></div>
</div>`;
