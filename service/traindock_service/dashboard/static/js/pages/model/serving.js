import { listAll } from "../../lib/api.js";
import { useLoad } from "../../lib/loading.js";
import { link } from "../../lib/routing.js";
import { html } from "../../lib/view.js";
import { Card } from "../../parts/frames.js";
import { Loaded } from "../../parts/states.js";
import { NewEndpoint } from "../endpoint/create.js";

/** Which endpoints serve the model, and the ways to make one do so. */
export function Serving({ model: { id } }) {
  const endpoints = useLoad(() => listAll("endpoints"), [id]);
  const line = ({ name, model }) =>
    model === id
      ? html`<li>It is live on <a href=${link(`endpoints/${name}`)}>${name}</a>.</li>`
      : html`<li><a href=${link(`endpoints/${name}`, { model: id })}>Promote it to ${name}</a></li>`;
  return html`<${Card} title="Serve it to an app" about="An endpoint is a name that your app calls. The model behind it can change.">
    <${Loaded} from=${endpoints}>${(found) => found.length > 0 && html`<ul class="plain">${found.map(line)}</ul>`}<//>
    <${NewEndpoint} model=${id} />
  <//>`;
}
