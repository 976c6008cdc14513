import { get, list } from "../lib/api.js";
import { useDraft } from "../lib/drafts.js";
import { counted, datasetName, imageCount } from "../lib/format.js";
import { untilOver, useLoad } from "../lib/loading.js";
import { go, link, linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Card, Heading } from "../parts/frames.js";
import { Choice, Offers } from "../parts/offers.js";
import { Thumbnail } from "../parts/pictures.js";
import { Unreadable } from "../parts/reading.js";
import { idTail } from "../parts/refs.js";
import { Found, Notice, prose } from "../parts/states.js";
import { hasBoxes } from "../tasks/index.js";
import { NewerVersion } from "./dataset/history.js";
import { Recipe } from "./start/recipe.js";
import { Source } from "./start/source.js";

export const choose = (dataset) => go(link("start", { dataset }));

export function Start({ query }) {
  const id = query.get("dataset");
  return html`
    <${Heading} title="Train a model" about="Give the photos that you have, with or without labels. The next step follows from them." />
    ${id ? html`<${Chosen} key=${id} id=${id} />` : html`<${Source} onDataset=${choose} />`}
  `;
}

function Chosen({ id }) {
  const dataset = useLoad(() => get(`datasets/${encodeURIComponent(id)}`), [id], { every: untilOver });
  const [classifies, setClassifies] = useDraft(`classifies ${id}`, false);
  const isAsked = dataset.data?.offers.length > 0 && !classifies;
  const question = html`<${Card}><${Offers} dataset=${dataset.data} onDataset=${choose}>
    <${Choice} reason="A classifier names the class of a picture that it is given. It learns from pictures like those above.">
      <button onClick=${() => setClassifies(true)}>Classify them</button>
    <//>
  <//><//>`;
  return html`
    <${Card} title="1. Images" tools=${html`<a class="button" href="#/start">Change</a>`}>
      <${Found} noun="dataset" from=${dataset}>${(found) => html`<${Summary} dataset=${found} />`}<//>
    <//>
    ${dataset.data?.status === "ready" && (isAsked ? question : html`<${Recipe} dataset=${dataset.data} />`)}
  `;
}

function Summary({ dataset }) {
  const { id, status, classes, warnings } = dataset;
  const name = datasetName(dataset);
  const previews = useLoad(
    () => (status === "ready" ? list(`datasets/${id}/images`, { per_class: hasBoxes(dataset) ? undefined : 1, limit: 10 }) : []),
    [id, status],
  );
  if (status === "failed") return html`<${Unreadable} dataset=${dataset} onDataset=${choose} />`;
  if (status !== "ready")
    return html`<p role="status">Checking the images of <strong>${name}</strong>…</p><progress />`;
  return html`
    <p>
      <a href=${linkTo(id)}><strong>${name}</strong> <span class="id">${idTail(id)}</span></a>
      <span class="muted"> · ${counted(imageCount(dataset), "image")} in ${counted(classes.length, "class", "classes")}</span>
    </p>
    <${NewerVersion} id=${id} />
    <div class="strip">${previews.data?.map((image) => html`<${Thumbnail} dataset=${id} image=${image} size=${128} />`)}</div>
    ${
      warnings.length > 0 &&
      html`<${Notice} tone="warn">${prose(warnings[0].message)} <a href=${linkTo(id)}>See ${counted(warnings.length, "warning")}</a><//>`
    }
  `;
}
