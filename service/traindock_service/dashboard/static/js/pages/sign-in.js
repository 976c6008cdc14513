import { signIn } from "../lib/api.js";
import { useAction } from "../lib/loading.js";
import { html, useState } from "../lib/view.js";
import { Notice } from "../parts/states.js";

/** `error` is that of a link. It stays until a key is sent, as a browser may fill in the field by itself. */
export function SignIn({ error }) {
  const action = useAction();
  const [dismissed, setDismissed] = useState();
  function submit(event) {
    event.preventDefault();
    setDismissed(error);
    action.run(() => signIn({ key: event.target.elements.key.value }));
  }
  const shown = action.error ?? (error !== dismissed ? error : undefined);
  return html`<main class="gate">
    <form class="card" onSubmit=${submit}>
      <span class="brand"><img src="static/icon.svg" alt="" />Traindock</span>
      <h1>Sign in</h1>
      <p class="muted">Open the link that the service printed as it started, or give an API key.</p>
      <div class="field"><label><span>API key</span><input name="key" type="password" autocomplete="current-password" required autofocus /></label></div>
      <${Notice} error=${shown} />
      <button class="primary" aria-busy=${Boolean(action.busy)}>Sign in</button>
      <details open=${Boolean(shown)}>
        <summary>Where is my key?</summary>
        <dl class="stack">
          <div><dt>With <code>./run up</code></dt><dd class="muted">In the file <code>api_key</code> in the data folder. The command prints its path as it starts.</dd></div>
          <div><dt>With Compose</dt><dd class="muted">It is <code>TRAINDOCK_API_KEY</code> in <code>docker/.env</code>.</dd></div>
          <div><dt>On a team's service</dt><dd class="muted">Ask your project's admin, who makes one under <strong>Keys</strong>.</dd></div>
        </dl>
      </details>
    </form>
  </main>`;
}
