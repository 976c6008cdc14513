// One class of a dataset: its images, and the changes that can be made to them.
import { post } from "../../lib/api.js";
import { useDraft, useForm } from "../../lib/drafts.js";
import { counted } from "../../lib/format.js";
import { usePage } from "../../lib/loading.js";
import { go, linkTo } from "../../lib/routing.js";
import { html, useState } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { Card } from "../../parts/frames.js";
import { Checkbox, TextField } from "../../parts/inputs.js";
import { LabelPicker } from "../../parts/label-picker.js";
import { Picture } from "../../parts/pictures.js";
import { Paged } from "../../parts/states.js";

const makeVersion = async (id, changes) => go(linkTo((await post(`datasets/${id}/versions`, changes)).id));

export function ClassImages({ dataset, label }) {
  const { id, multi_label } = dataset;
  const page = usePage(`datasets/${id}/images`, { label, limit: 48 });
  const [ticked, setTicked] = useDraft(`ticked ${id} ${label}`, []);
  const [name, setName] = useState("");
  const tick = (image) => (isOn) => setTicked(isOn ? [...ticked, image.name] : ticked.filter((other) => other !== image.name));
  const picture = (image) => html`<${Picture} key=${image.name} dataset=${id} image=${image}>
    <${Checkbox} label=${image.name.split("/").at(-1)} value=${ticked.includes(image.name)} onChange=${tick(image)} />
    <small>${image.split}${multi_label && ` · ${image.labels.join(", ")}`}</small>
  <//>`;
  return html`<${Card} title=${label} about="Tick images to relabel or remove them." tools=${html`<a class="button" href=${linkTo(id)}>All classes</a>`}>
    <${Paged} from=${page}>${(images) => html`<div class="gallery">${images.map(picture)}</div>`}<//>
    ${ticked.length > 0 && html`<${Corrections} dataset=${dataset} names=${ticked} clear=${() => setTicked([])} />`}
    <details>
      <summary>Rename this class, or merge it into another</summary>
      <div class="row foot">
        <${TextField} label="New name" placeholder="Another class's name merges them" value=${name} onChange=${setName} />
        <${Act} disabled=${!name || name === label} does=${() => makeVersion(id, { rename_classes: { [label]: name } })}>Save as a new version<//>
      </div>
    </details>
  <//>`;
}

function Corrections({ dataset, names, clear }) {
  const [{ labels = [] }, field] = useForm(`relabel ${dataset.id}`);
  const save = (changes) => makeVersion(dataset.id, changes).then(clear);
  const relabel = () => save({ labels: Object.fromEntries(names.map((name) => [name, dataset.multi_label ? labels : labels[0]])) });
  return html`
    <p role="status">
      <strong>${counted(names.length, "image")} ticked.</strong> A change makes a new version, and this one stays as it is.
      ${dataset.multi_label && html`<small>Relabelling replaces all of an image's labels with those that you choose here.</small>`}
    </p>
    <${LabelPicker} dataset=${dataset} value=${labels} onChange=${field("labels").onChange} />
    <div class="row">
      <${Act} kind="primary" disabled=${!labels.length && !dataset.multi_label} does=${relabel}>Relabel<//>
      <${Act} kind="danger" does=${() => save({ remove: names })}>Remove<//>
      <button onClick=${clear}>Untick all</button>
    </div>
  `;
}
