import { list, post } from "../../lib/api.js";
import { number } from "../../lib/format.js";
import { useLoad, usePage } from "../../lib/loading.js";
import { go, link, linkTo } from "../../lib/routing.js";
import { html, useState } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { Card } from "../../parts/frames.js";
import { TextField } from "../../parts/inputs.js";
import { Picture, Thumbnail } from "../../parts/pictures.js";
import { Empty, Notice, Paged } from "../../parts/states.js";

const SHOWN = 24;
const PREVIEWS = 3;
const MOST_IN_A_PAGE = 1000;

export function Classes({ dataset, classes }) {
  const [search, setSearch] = useState("");
  const [count, setCount] = useState(SHOWN);
  const matching = classes.filter(({ label }) => label.toLowerCase().includes(search.toLowerCase()));
  const previews = useLoad(
    () => previewsOf(dataset, classes.length * PREVIEWS <= MOST_IN_A_PAGE ? PREVIEWS : 1),
    [dataset],
  );
  const finder = html`<input type="search" aria-label="Find a class" placeholder="Find a class" onInput=${(event) => setSearch(event.target.value)} />`;
  return html`<${Card} title="Classes" tools=${classes.length > SHOWN && finder}>
    <${Notice} error=${previews.error} />
    ${!matching.length && html`<${Empty} title="No class has that in its name" />`}
    <div class="classes">
      ${matching.slice(0, count).map(
        ({
          label,
          train,
          validation,
          test,
        }) => html`<a key=${label} href=${link(`datasets/${dataset}`, { class: label })}>
          <span class="previews" aria-hidden="true">${previews.data?.get(label)?.slice(0, PREVIEWS).map((image) => html`<${Thumbnail} dataset=${dataset} image=${image} size=${192} />`)}</span>
          <strong>${label}</strong>
          <small>${number(train)} train · ${number(validation)} validation${test > 0 && ` · ${number(test)} test`}</small>
        </a>`,
      )}
    </div>
    ${matching.length > count && html`<div><button onClick=${() => setCount(count + 4 * SHOWN)}>Show more of the ${number(matching.length)}</button></div>`}
  <//>`;
}

async function previewsOf(dataset, per_class) {
  const images = [];
  for (let page; !page || page.length === MOST_IN_A_PAGE; images.push(...page)) {
    page = await list(`datasets/${dataset}/images`, { per_class, limit: MOST_IN_A_PAGE, after: images.at(-1)?.number });
  }
  const pairs = images.flatMap((image) => image.labels.map((label) => ({ ...image, label })));
  return Map.groupBy(pairs, (image) => image.label);
}

export function ClassImages({ dataset: { id, multi_label }, label }) {
  const page = usePage(`datasets/${id}/images`, { label, limit: 48 });
  const [name, setName] = useState("");
  const rename = async () => go(linkTo((await post(`datasets/${id}/versions`, { rename_classes: { [label]: name } })).id));
  const caption = (image) =>
    html`<span>${image.name.split("/").at(-1)}</span><small>${image.split}${multi_label && ` · ${image.labels.join(", ")}`}</small>`;
  return html`<${Card} title=${label} tools=${html`<a class="button" href=${linkTo(id)}>All classes</a>`}>
    <${Paged} from=${page}>
      ${(images) => html`<div class="gallery">${images.map((image) => html`<${Picture} dataset=${id} image=${image}>${caption(image)}<//>`)}</div>`}
    <//>
    <details>
      <summary>Rename this class, or merge it into another</summary>
      <div class="row foot">
        <${TextField} label="New name" placeholder="Another class's name merges them" value=${name} onChange=${setName} />
        <${Act} disabled=${!name || name === label} does=${rename}>Save as a new version<//>
      </div>
    </details>
  <//>`;
}
