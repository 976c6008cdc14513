// Groups of similar photos. Naming one labels its photos, a screenful at a time.
import { inTurn } from "../../lib/answers.js";
import { list } from "../../lib/api.js";
import { counted, number } from "../../lib/format.js";
import { classesFor, mayLabel } from "../../lib/inboxes.js";
import { useAction, useLoad } from "../../lib/loading.js";
import { go, linkTo } from "../../lib/routing.js";
import { html, useState } from "../../lib/view.js";
import { Card } from "../../parts/frames.js";
import { Key, useKeys } from "../../parts/keys.js";
import { LabelPicker } from "../../parts/label-picker.js";
import { Thumbnail } from "../../parts/pictures.js";
import { Empty, Loaded, Notice } from "../../parts/states.js";
import { NothingLeft } from "./reserving.js";
import { Tile, useScreenful } from "./screenful.js";
import { StepBar, takeStep } from "./steps.js";

const PREVIEWS = 6;

export function Groups({ inbox, query }) {
  const group = query.get("group");
  return group ? html`<${Group} key=${group} ...${{ inbox, group }} />` : html`<${Overview} inbox=${inbox} />`;
}

function Overview({ inbox }) {
  const { id, images, labelled, progress } = inbox;
  const loaded = useLoad(() => inTurn(() => list(`inboxes/${id}/groups`)), [id], { refresh: `${images} ${labelled} ${progress.without_features}` });
  const preview = (group) => html`<a key=${group.number} href=${linkTo(id, { view: "groups", group: group.number })}>
    <span class="mosaic" aria-hidden="true">${group.examples.slice(0, PREVIEWS).map((image) => html`<${Thumbnail} inbox=${id} image=${image} size=${192} />`)}</span>
    <strong>Group ${group.number}</strong>
    <small>${counted(group.images, "photo")}${group.unlabelled < group.images && `, ${number(group.unlabelled)} to label`}</small>
  </a>`;
  return html`<${Card}>
    <p class="muted">These photos look alike.${mayLabel() && " Open a group, and say what it shows. Several groups may get the same name."}</p>
    <${Loaded} from=${loaded}>
      ${(groups) => {
        const open = groups.filter((group) => group.unlabelled);
        return open.length ? html`<div class="classes">${open.map(preview)}</div>` : html`<${NothingLeft} inbox=${inbox} />`;
      }}
    <//>
    <${StepBar} inbox=${inbox} />
  <//>`;
}

function Group({ inbox, group }) {
  const [leftOut, setLeftOut] = useState([]);
  const [names, setNames] = useState([]);
  const naming = useAction();
  const { area, loaded, images, inSight, show, next } = useScreenful(async (count) => {
    const found = await inTurn(() => list(`inboxes/${inbox.id}/images`, { group, status: "unlabelled", limit: count + leftOut.length }));
    return found.filter((image) => !leftOut.includes(image.id)).slice(0, count);
  });
  const named = inSight.filter((image) => !leftOut.includes(image.id));
  const isEmpty = loaded.data?.length === 0;
  const overview = linkTo(inbox.id, { view: "groups" });
  async function name() {
    const labels = await classesFor(inbox, names);
    takeStep(inbox, named.map((image) => [image, labels]), () => show(images));
    next();
  }
  const submit = () => (isEmpty ? go(overview) : names.length && named.length && naming.run(name));
  useKeys({ enter: submit });
  function tile(image) {
    const isOut = leftOut.includes(image.id);
    const toggle = () => setLeftOut(isOut ? leftOut.filter((id) => id !== image.id) : [...leftOut, image.id]);
    return html`<${Tile} key=${image.id} ...${{ inbox, image }} tone=${isOut ? "left-out" : ""} aria-pressed=${isOut} onClick=${mayLabel() && toggle}>${isOut && "Left out"}<//>`;
  }
  function pressInField(event) {
    if (event.key !== "Enter" || event.repeat || event.isComposing || !event.target.matches("input")) return;
    event.preventDefault();
    submit();
  }
  return html`<${Card}>
    <div class="row between">
      <p><strong>Group ${group}.</strong> <span class="muted">${mayLabel() && "Pick the photos that do not belong, and name the rest."}</span></p>
      <a href=${overview}>All groups</a>
    </div>
    ${mayLabel() && html`<div class="stack" onKeyDown=${pressInField}><${LabelPicker} dataset=${inbox} value=${names} onChange=${setNames} /></div>`}
    <${Notice} error=${naming.error} />
    <div class="photos" ref=${area}>${images.map(tile)}</div>
    <${Loaded} from=${loaded}>${() => isEmpty && html`<${Empty} title="This group is done">${leftOut.length > 0 && "The photos that you left out stay unlabelled."}<//>`}<//>
    <${StepBar} inbox=${inbox}>
      <${Key} name="Enter" class="primary" disabled=${!isEmpty && !(names.length && named.length)} does=${submit}>
        ${isEmpty ? "Back to the groups" : `Label ${counted(named.length, "photo")}`}
      <//>
    <//>
  <//>`;
}
