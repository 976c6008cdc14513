import { listAll } from "../lib/api.js";
import { moment } from "../lib/format.js";
import { useLoad } from "../lib/loading.js";
import { link } from "../lib/routing.js";
import { html, useState } from "../lib/view.js";
import { Card, Heading, Status, Table } from "../parts/frames.js";
import { Select } from "../parts/inputs.js";
import { Listing } from "../parts/listing.js";
import { modelOption, Ref } from "../parts/refs.js";
import { Empty, Loaded } from "../parts/states.js";
import { NewEndpoint } from "./endpoint/create.js";

const COLUMNS = [
  ["Name", (one) => html`<a href=${link(`endpoints/${one.name}`)}>${one.name}</a>`],
  ["Status", (one) => html`<${Status} of=${one.status} />`],
  ["Live model", (one) => html`<${Ref} id=${one.model} />`],
  ["Created", (one) => moment(one.created_at), "num wide"],
];

export function Endpoints({ query }) {
  const models = useLoad(() => listAll("models"), []);
  const [model, setModel] = useState();
  const form = (found) =>
    found.length
      ? html`<${Select} name="model" label="Model" value=${model ?? found[0].id} options=${found.map(modelOption)} onChange=${setModel} />
          <${NewEndpoint} model=${model ?? found[0].id} />`
      : html`<p class="muted">This needs a model. <a href="#/start">Train one</a></p>`;
  return html`
    <${Heading} title="Endpoints" about="An endpoint is a name that your app calls. The model behind it changes, and the app does not." />
    <${Listing} path="endpoints" query=${query} empty=${html`<${Empty} title="No endpoints yet" />`}>${(rows) => html`<${Table} label="Endpoints" rows=${rows} columns=${COLUMNS} />`}<//>
    <${Card} title="New endpoint"><${Loaded} from=${models}>${form}<//><//>
  `;
}
