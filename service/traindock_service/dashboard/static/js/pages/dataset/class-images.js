// The images of a dataset or of one class, and the changes that can be made to them.
import { useDraft, writeDraft } from "../../lib/drafts.js";
import { classesLike, listLabels } from "../../lib/labels.js";
import { usePage, useSettled } from "../../lib/loading.js";
import { linkTo } from "../../lib/routing.js";
import { html, useState } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { Card } from "../../parts/frames.js";
import { Checkbox, TextField } from "../../parts/inputs.js";
import { Picture } from "../../parts/pictures.js";
import { Empty, Paged } from "../../parts/states.js";
import { hasBoxes, taskOf } from "../../tasks/index.js";
import { BoxGallery } from "./boxes.js";
import { Corrections } from "./corrections.js";
import { useSaving } from "./saving.js";

/** With no `label`, it shows the images that have none, unless `isAll`. */
export function ClassImages({ dataset, label = "", isAll = false }) {
  const { id } = dataset;
  const [search, setSearch] = useState("");
  const name_contains = useSettled(search);
  const page = usePage(`datasets/${id}/images`, { label, unlabelled: label || isAll ? undefined : true, name_contains, limit: 48 });
  const [ticked, setTicked] = useDraft(`ticked images ${id} ${isAll} ${label}`, []);
  const draft = `relabel ${id} ${isAll} ${label}`;
  const tick = (image) => (isOn) => {
    if (!ticked.length) writeDraft(draft, undefined);
    setTicked(isOn ? [...ticked, image] : ticked.filter((other) => other.name !== image.name));
  };
  const caption = (image) => html`
    <${Checkbox} label=${image.name.split("/").at(-1)} value=${ticked.some((other) => other.name === image.name)} onChange=${tick(image)} />
    ${!hasBoxes(dataset) && html`<small>${image.split}${(isAll || !taskOf(dataset).hasOneLabel) && ` · ${listLabels(image.labels)}`}</small>`}
    ${image.labelled_by === "model" && html`<small class="caution">Model-labelled</small>`}
  `;
  const gallery = (images) =>
    hasBoxes(dataset)
      ? html`<${BoxGallery} ...${{ dataset, images, caption }} firstClass=${label || undefined} />`
      : html`<div class="gallery">${images.map((image) => html`<${Picture} key=${image.name} dataset=${id} image=${image}>${caption(image)}<//>`)}</div>`;
  const title = isAll ? "All images" : label || (hasBoxes(dataset) ? "No objects" : "No label");
  const empty = name_contains ? "No image here has that in its name" : "Every image has a label";
  return html`<${Card} title=${title} about=${hasBoxes(dataset) && "Press a photo to correct its boxes."} tools=${html`<a class="button" href=${linkTo(id)}>All classes</a>`}>
    ${label && html`<${Rename} ...${{ dataset, label }} />`}
    <${TextField} type="search" name="name_contains" label="File name has" value=${search} onChange=${setSearch} />
    <${Paged} from=${page} empty=${html`<${Empty} title=${empty} />`}>${gallery}<//>
    <${Corrections} ...${{ dataset, draft }} images=${ticked} untick=${() => setTicked([])} />
  <//>`;
}

function Rename({ dataset: { id, classes }, label }) {
  const [name, setName] = useState("");
  const [save, refusal] = useSaving(id, { rename: { rename_classes: { [label]: name } } });
  const alike = classesLike(name, classes).filter((one) => one !== label);
  const about = alike.includes(name) ? `“${label}” will be merged into “${name}”.` : alike[0] && `It will stay apart from “${alike[0]}”.`;
  return html`
    <details>
      <summary>Rename this class, or merge it into another</summary>
      <div class="row foot">
        <${TextField} name="rename_classes" label="New name" placeholder="Another class's name merges them" about=${about} value=${name} onChange=${setName} />
        <${Act} disabled=${!name || name === label} does=${() => save("rename")}>Save as a new version<//>
      </div>
    </details>
    ${refusal}
  `;
}
