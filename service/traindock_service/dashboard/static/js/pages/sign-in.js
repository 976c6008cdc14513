import { signIn } from "../lib/api.js";
import { useAction } from "../lib/loading.js";
import { html } from "../lib/view.js";
import { Notice } from "../parts/states.js";

export function SignIn({ error }) {
  const action = useAction();
  function submit(event) {
    event.preventDefault();
    action.run(() => signIn({ key: event.target.elements.key.value }));
  }
  return html`<main class="gate">
    <form class="card" onSubmit=${submit}>
      <span class="brand"><img src="static/icon.svg" alt="" />Traindock</span>
      <h1>Sign in</h1>
      <p class="muted">Open the link that the service printed as it started, or give an API key.</p>
      <label class="field"><span>API key</span><input name="key" type="password" autocomplete="current-password" required autofocus /></label>
      <${Notice} error=${action.error ?? error} />
      <button class="primary" aria-busy=${Boolean(action.busy)}>Sign in</button>
    </form>
  </main>`;
}
