import { list } from "../lib/api.js";
import { useLoad } from "../lib/loading.js";
import { linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Ref } from "./frames.js";

const FRESH_MS = 3000;
let latest = { at: -Infinity };

/** One request serves every row of a table. */
function recentDatasets() {
  if (performance.now() - latest.at > FRESH_MS)
    latest = { at: performance.now(), found: list("datasets", { limit: 100 }) };
  return latest.found;
}

/** By its name, if it is among the latest. */
export function DatasetRef({ id }) {
  const dataset = useLoad(recentDatasets, []).data?.find((one) => one.id === id);
  return dataset ? html`<a href=${linkTo(id)}>${dataset.name}</a>` : html`<${Ref} id=${id} />`;
}
