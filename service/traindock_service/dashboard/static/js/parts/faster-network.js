// The choice of network, wherever an inbox is made from photos.
import { html } from "../lib/view.js";
import { Checkbox } from "./inputs.js";

/** Returns an inbox's `model`. */
export const networkOf = (isFaster) => (isFaster ? "dinov2_small" : undefined);

export const FasterNetwork = (field) => html`<div>
  <${Checkbox} label="Use the faster network" ...${field} />
  <small>It is a smaller download, and takes a third of the time. It cannot read words, so it needs more labels, and has no search by words.</small>
</div>`;
