// Relabels or removes the images that are ticked. It stays in sight below them.
import { useDraft } from "../../lib/drafts.js";
import { counted } from "../../lib/format.js";
import { html } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { LabelPicker } from "../../parts/label-picker.js";
import { hasBoxes, taskOf } from "../../tasks/index.js";
import { useSaving } from "./saving.js";

/** With several labels an image, only the labels that the user turns `on` or `off` change. */
export function Corrections({ dataset, images, draft, untick }) {
  const { hasOneLabel, labelField } = taskOf(dataset);
  const [{ on, off }, setChoice] = useDraft(draft, { on: [], off: [] });
  const labelsOf = (image) => (hasOneLabel ? on : [...new Set([...image.labels.filter((label) => !off.includes(label)), ...on])]);
  const differs = (image) => JSON.stringify(labelsOf(image).toSorted()) !== JSON.stringify(image.labels.toSorted());
  const changed = !hasOneLabel || on.length ? images.filter(differs) : [];
  const onAny = [...new Set(images.flatMap(labelsOf))];
  const onAll = onAny.filter((label) => images.every((image) => labelsOf(image).includes(label)));
  const mixed = onAny.filter((label) => !onAll.includes(label));
  const isUntouched = (label) => !hasOneLabel && !off.includes(label) && images.every((image) => image.labels.includes(label));
  const choose = (labels, unticked) => setChoice({ on: labels.filter((label) => !isUntouched(label)), off: unticked ? [...off, unticked] : off });
  function clear() {
    setChoice(undefined);
    untick();
  }
  const [save, refusal] = useSaving(
    dataset.id,
    {
      relabel: { labels: Object.fromEntries(changed.map((image) => [image.name, labelField(labelsOf(image))])) },
      remove: { remove: images.map((image) => image.name) },
    },
    clear,
  );
  const isAny = images.length > 0;
  const canRelabel = !hasBoxes(dataset);
  return html`<div class="step-bar corrections">
    ${refusal}
    ${isAny && canRelabel && html`<div class="stack"><${LabelPicker} dataset=${dataset} value=${onAll} mixed=${mixed} onChange=${choose} /></div>`}
    ${mixed.length > 0 && canRelabel && html`<small>A dash marks a label that only some of them have. Leave it, and each keeps what it has.</small>`}
    <div class="row">
      ${canRelabel && html`<${Act} kind="primary" disabled=${!changed.length} does=${() => save("relabel")}>Relabel<//>`}
      <${Act} kind="danger" disabled=${!isAny} does=${() => save("remove")}>Remove<//>
      ${isAny && html`<button onClick=${clear}>Untick all</button>`}
      <p role="status">${isAny ? html`<strong>${counted(images.length, "image")} ticked.</strong> A change makes a new version.` : "Tick some images first."}</p>
    </div>
  </div>`;
}
