import { list } from "../../lib/api.js";
import { coloursOf } from "../../lib/boxes.js";
import { number } from "../../lib/format.js";
import { useLoad } from "../../lib/loading.js";
import { link } from "../../lib/routing.js";
import { html, useState } from "../../lib/view.js";
import { BoxedPhoto } from "../../parts/boxes/photo.js";
import { Card } from "../../parts/frames.js";
import { sourceOf, Thumbnail } from "../../parts/pictures.js";
import { Empty, Notice } from "../../parts/states.js";

const SHOWN = 24;
const PREVIEWS = 3;
const MOST_IN_A_PAGE = 1000;

export function Classes({ dataset, classes, hasBoxes }) {
  const [search, setSearch] = useState("");
  const [count, setCount] = useState(SHOWN);
  const matching = classes.filter(({ label }) => label.toLowerCase().includes(search.toLowerCase()));
  const previews = useLoad(
    () => previewsOf(dataset, classes.length * PREVIEWS <= MOST_IN_A_PAGE ? PREVIEWS : 1),
    [dataset],
  );
  const colourOf = coloursOf(classes.map((one) => one.label));
  const preview = (image) =>
    hasBoxes
      ? html`<${BoxedPhoto} source=${sourceOf({ dataset, image })} size=${192} name=${image.name} boxes=${image.boxes.filter((one) => one.label === image.label)} colourOf=${colourOf} />`
      : html`<${Thumbnail} dataset=${dataset} image=${image} size=${192} />`;
  const previewsFor = (label) => previews.data?.get(label)?.slice(0, PREVIEWS).map(preview);
  const finder = html`<input type="search" aria-label="Find a class" placeholder="Find a class" onInput=${(event) => setSearch(event.target.value)} />`;
  return html`<${Card} title="Classes" tools=${html`${classes.length > SHOWN && finder}<a class="button" href=${link(`datasets/${dataset}`, { view: "images" })}>Find an image</a>`}>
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
          <span class="previews" aria-hidden="true">${previewsFor(label)}</span>
          <strong>${label}</strong>
          <small>${number(train)} train · ${number(validation)} validation${test > 0 && ` · ${number(test)} test`}</small>
        </a>`,
      )}
      ${
        previews.data?.has("") &&
        html`<a href=${link(`datasets/${dataset}`, { view: "unlabelled" })}>
          <span class="previews" aria-hidden="true">${previewsFor("")}</span>
          <strong>${hasBoxes ? "No objects" : "No label"}</strong>
          <small>Examples of none of the classes</small>
        </a>`
      }
    </div>
    ${matching.length > count && html`<div><button onClick=${() => setCount(count + 4 * SHOWN)}>Show more of the ${number(matching.length)}</button></div>`}
  <//>`;
}

async function previewsOf(dataset, per_class) {
  const images = [];
  for (let page; !page || page.length === MOST_IN_A_PAGE; images.push(...page)) {
    page = await list(`datasets/${dataset}/images`, { per_class, limit: MOST_IN_A_PAGE, after: images.at(-1)?.number });
  }
  const pairs = images.flatMap((image) => (image.labels.length ? image.labels : [""]).map((label) => ({ ...image, label })));
  return Map.groupBy(pairs, (image) => image.label);
}
