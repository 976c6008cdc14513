import { html, useLayoutEffect, useRef } from "../lib/view.js";

/** A short question or message over the page. Its child is a function of `close`, which gives the focus back. */
export function Dialog({ title, onClose, children }) {
  const dialog = useRef();
  useLayoutEffect(() => dialog.current.showModal(), []);
  return html`<dialog class="brief" ref=${dialog} aria-label=${title} onClose=${onClose}>
    <div class="card"><h2>${title}</h2>${children(() => dialog.current?.close())}</div>
  </dialog>`;
}
