import { html } from "../lib/view.js";
import { Card } from "./frames.js";
import { Gallery } from "./pictures.js";

export const Mistakes = ({ dataset, of, caption }) => html`<${Card} title="Worst mistakes" about="The images that it got wrong with most confidence.">
  ${of.length ? html`<${Gallery} ...${{ dataset, of, caption }} />` : html`<p class="muted">It made none.</p>`}
<//>`;
