import { address, list } from "../lib/api.js";
import { useLoad } from "../lib/loading.js";
import { html, useState } from "../lib/view.js";
import { Loaded } from "./states.js";

const LONGEST_QUERY = 3000; // servers and proxies limit a request line

/** Shows an image of a `dataset` or of an `inbox`. */
export function Thumbnail({ dataset, inbox, image, size = 256, ...attributes }) {
  const [failed, setFailed] = useState(null);
  const path = image && (inbox ? `inboxes/${inbox}/images/${encodeURIComponent(image.id)}` : `datasets/${dataset}/images/${image.number}`);
  const source = image && address(`v1/${path}/thumbnail`, { size });
  return !image || failed === source
    ? html`<span class="thumbnail missing">No preview</span>`
    : html`<img class="thumbnail" loading="lazy" src=${source} alt=${image.name} onError=${() => setFailed(source)} ...${attributes} />`;
}

export const Picture = ({ dataset, image, children }) => html`<figure>
  ${
    image
      ? html`<a href=${address(`v1/datasets/${dataset}/images/${image.number}/thumbnail`, { size: 1024 })} target="_blank" title=${image.name}
        ><${Thumbnail} dataset=${dataset} image=${image}
      /></a>`
      : html`<${Thumbnail} />`
  }
  <figcaption>${children}</figcaption>
</figure>`;

/** Pictures of things that have a file's `name`. */
export function Gallery({ dataset, of, caption, first = 12 }) {
  const [all, setAll] = useState(false);
  const shown = all ? of : of.slice(0, first);
  const images = useLoad(
    () =>
      imagesNamed(
        dataset,
        of.map((one) => one.name),
      ),
    [dataset],
  );
  return html`<${Loaded} from=${images}>
    ${(byName) => html`
      ${of.length > 0 && !byName.size && html`<p class="muted">The pictures went with their dataset, which has been deleted.</p>`}
      <div class="gallery">${shown.map((one) => html`<${Picture} dataset=${dataset} image=${byName.get(one.name)}>${caption(one)}<//>`)}</div>
      ${shown.length < of.length && html`<div><button onClick=${() => setAll(true)}>Show all ${of.length}</button></div>`}
    `}
  <//>`;
}

/** A map from name to image, without those that the dataset lacks. */
export async function imagesNamed(dataset, names) {
  const batches = [];
  for (const name of new Set(names)) {
    const last = batches.at(-1);
    if (last && address("", { name: [...last, name] }).length < LONGEST_QUERY) last.push(name);
    else if (address("", { name }).length < LONGEST_QUERY) batches.push([name]);
  }
  try {
    const found = await Promise.all(batches.map((name) => list(`datasets/${dataset}/images`, { name, limit: 1000 })));
    return new Map(found.flat().map((image) => [image.name, image]));
  } catch (error) {
    if (error.status === 404) return new Map(); // a job outlives its dataset
    throw error;
  }
}
