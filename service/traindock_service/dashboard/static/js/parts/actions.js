// Buttons that change something.
import { remove, session } from "../lib/api.js";
import { useAction } from "../lib/loading.js";
import { go, link } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Notice } from "./states.js";

/** It shows why if it cannot act. The second click of a double click does nothing. */
export function Act({ does, kind, disabled, children }) {
  const action = useAction();
  return html`
    <button
      class=${kind}
      disabled=${disabled || session.read_only}
      aria-busy=${Boolean(action.busy)}
      title=${session.read_only ? "This key is read-only." : undefined}
      onClick=${(event) => event.detail < 2 && action.run(does)}
    >
      ${children}
    </button>
    <${Notice} error=${action.error} />
  `;
}

export function Delete({ section, id, question, then = section, children = "Delete" }) {
  async function does() {
    if (!confirm(question)) return;
    await remove(`${section}/${id}`).catch((error) => error.status === 404 || Promise.reject(error));
    go(link(then));
  }
  return html`<${Act} kind="danger" does=${does}>${children}<//>`;
}
