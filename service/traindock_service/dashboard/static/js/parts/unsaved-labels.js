import { discardRefused, retryRefused, useUnsaved } from "../lib/answers.js";
import { counted } from "../lib/format.js";
import { html } from "../lib/view.js";
import { prose } from "./states.js";

/** Stands over every page for as long as an inbox's labels cannot be saved. */
export function UnsavedLabels() {
  const { unsaved, outage } = useUnsaved();
  const refused = unsaved.filter((one) => one.refusal);
  if (refused.length) {
    return html`<div class="notice bad floating row" role="alert">
      <p><strong>${counted(refused.length, "label")} could not be saved.</strong> ${prose(refused[0].refusal)}</p>
      <button onClick=${retryRefused}>Try again</button>
      <button onClick=${discardRefused}>Discard</button>
    </div>`;
  }
  if (!outage || !unsaved.length) return null;
  return html`<p class="notice warn floating" role="alert">
    <strong>${counted(unsaved.length, "label")} not saved yet.</strong> ${outage.message} Keep this tab open. Trying again…
  </p>`;
}
