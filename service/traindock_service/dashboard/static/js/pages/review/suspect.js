import { classMeant, listLabels } from "../../lib/labels.js";
import { useLoad } from "../../lib/loading.js";
import { html, useRef, useState } from "../../lib/view.js";
import { Key, repeating, useKeys } from "../../parts/keys.js";
import { LabelPicker } from "../../parts/label-picker.js";
import { imagesNamed, Thumbnail } from "../../parts/pictures.js";
import { Empty, Loaded } from "../../parts/states.js";
import { taskOf } from "../../tasks/index.js";

/** One suspect image, and what can be decided about it. There is no `suspect` past the last. */
export function Suspect({ suspect, isFirst, move, ...rest }) {
  useKeys({ arrowleft: repeating(() => move(-1)), arrowright: repeating(() => move(1)) });
  return html`
    ${suspect ? html`<${Choice} suspect=${suspect} ...${rest} />` : html`<${Empty} title="No more suspects">Save your corrections below, or go back to change one.<//>`}
    <div class="row between">
      <${Key} name="←" disabled=${isFirst} does=${() => move(-1)}>Back<//>
      <${Key} name="→" disabled=${!suspect} does=${() => move(1)}>Skip<//>
    </div>
  `;
}

function Choice({ dataset, suspect: { name, label, suggested, split }, decision, decide }) {
  const image = useLoad(() => imagesNamed(dataset.id, [name]), [name]);
  const { labelsIn, hasOneLabel } = taskOf(dataset);
  const [present, suggestion] = [label, suggested].map(labelsIn);
  const [other, setOther] = useState(Array.isArray(decision) ? decision : hasOneLabel ? [] : present);
  const form = useRef();
  const isSame = (labels) => JSON.stringify(labels.toSorted()) === JSON.stringify(present.toSorted());
  const actions = {
    k: () => decide("keep"),
    s: () => decide(suggestion),
    r: () => decide("remove"),
    o: () => form.current.querySelector("input").focus(),
  };
  useKeys(actions);
  function submit(event) {
    event.preventDefault();
    const meant = [...new Set(other.map((typed) => classMeant(typed, dataset.classes)))];
    if (meant.length || !hasOneLabel) decide(isSame(meant) ? "keep" : meant);
  }
  const decided = Array.isArray(decision) ? `relabel it ${listLabels(decision)}` : `${decision} it`;
  return html`<div class="pair suspect">
    <figure>
      <${Loaded} from=${image}>${(found) => html`<${Thumbnail} dataset=${dataset.id} image=${found.get(name)} size=${768} />`}<//>
      <figcaption>${name}<small>${split}</small></figcaption>
    </figure>
    <div class="stack">
      <${Key} name="K" does=${actions.k}>Keep <strong>${listLabels(present)}</strong><//>
      <${Key} name="S" does=${actions.s}>Take the suggestion: <strong>${listLabels(suggestion)}</strong><//>
      <${Key} name="R" does=${actions.r}>Remove the image<//>
      <form class="stack" ref=${form} onSubmit=${submit} onKeyDown=${(event) => event.key === "Escape" && event.target.blur()}>
        <p><kbd>O</kbd> Or choose ${hasOneLabel ? "another class" : "other labels"}, and press Enter.</p>
        <${LabelPicker} dataset=${dataset} value=${other} onChange=${setOther} />
        <div><button>Use this</button></div>
      </form>
      ${decision && html`<p class="muted">You chose to ${decided}.</p>`}
    </div>
  </div>`;
}
