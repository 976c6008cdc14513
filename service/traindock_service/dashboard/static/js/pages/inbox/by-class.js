// The photos that are suggested for one class. One key accepts them all, and a click corrects an exception.
import { reserve } from "../../lib/answers.js";
import { counted, number, percent } from "../../lib/format.js";
import { mayLabel, unlabelledCount } from "../../lib/inboxes.js";
import { listLabels } from "../../lib/labels.js";
import { go, linkTo } from "../../lib/routing.js";
import { html, useRef, useState } from "../../lib/view.js";
import { Card } from "../../parts/frames.js";
import { Key, useKeys } from "../../parts/keys.js";
import { Empty, Loaded } from "../../parts/states.js";
import { taskOf } from "../../tasks/index.js";
import { isUnconfirmed } from "./captured.js";
import { PhotoDialog } from "./photo-dialog.js";
import { NothingLeft, useReservations } from "./reserving.js";
import { Tile, useScreenful } from "./screenful.js";
import { answerOf, answerText, StepBar, takeStep, withAnswer } from "./steps.js";

const DOUBTFUL_BELOW = 0.6;

export function ByClass({ inbox, query }) {
  const first = useRef(); // it stays when its photos run out, so that Enter never meets another class unannounced
  first.current ??= inbox.progress.classes.find((one) => one.suggested)?.name;
  const name = [query.get("class"), first.current].find((one) => inbox.classes.includes(one));
  if (name) return html`<${Suggested} key=${name} ...${{ inbox, name }} />`;
  return html`<${Card}>
    ${
      unlabelledCount(inbox)
        ? html`<${Empty} title="No class is suggested yet">Suggestions come with the first labels, or when a worker has read the classes' names. <a href=${linkTo(inbox.id, { view: "groups" })}>See the groups of similar photos</a><//>`
        : html`<${NothingLeft} inbox=${inbox} />`
    }
  <//>`;
}

function Suggested({ inbox, name }) {
  useReservations(inbox);
  const { area, loaded, images, inSight, show, next } = useScreenful((count) => reserve(inbox.id, 0, { suggested: name, count }));
  const [opened, setOpened] = useState();
  const { hasOneLabel } = taskOf(inbox);
  const { classes } = inbox.progress;
  const at = classes.findIndex((one) => one.name === name);
  const following = [...classes.slice(at + 1), ...classes.slice(0, at)].find((one) => one.suggested);
  const open = (other) => go(linkTo(inbox.id, { view: "grid", class: other }));
  // Accepting a screenful must not confirm an app's word for another class.
  const isDisputed = (image) => isUnconfirmed(image) && !(hasOneLabel && image.suggested === name);
  const accepted = inSight.filter((image) => !answerOf(image) && !isDisputed(image));
  const isDone = images.length > 0 && images.every(answerOf);
  const isEmpty = loaded.data?.length === 0;
  function accept() {
    if (accepted.length) takeStep(inbox, accepted.map((image) => [image, image.suggested_labels]), () => show(images));
    if (accepted.length || isDone) next();
  }
  function correct(answer) {
    takeStep(inbox, [[opened, answer]], () => show(images));
    show(images.map((image) => (image === opened ? withAnswer(image, answer) : image)));
  }
  const moveOn = () => following && open(following.name);
  useKeys({ enter: isEmpty ? moveOn : mayLabel() && accept, arrowright: moveOn });
  function suggestionText(image) {
    if (isUnconfirmed(image)) return `An app says ${listLabels(image.suggested_labels)}${isDisputed(image) ? ". Pick it to decide" : ""}`;
    return hasOneLabel && image.probability != null ? percent(image.probability, 0) : listLabels(image.suggested_labels);
  }
  function tile(image) {
    const answer = answerOf(image);
    const tone = answer ? "answered" : isUnconfirmed(image) || (image.probability ?? 1) < DOUBTFUL_BELOW ? "doubtful" : "";
    return html`<${Tile} key=${image.id} ...${{ inbox, image, tone }} onClick=${() => setOpened(image)}>
      ${answer ? answerText(answer) : suggestionText(image)}
    <//>`;
  }
  const rest = classes[at].suggested > 0 && "Other people are looking at the rest.";
  return html`<${Card}>
    <div class="row between prompt">
      <select aria-label="Suggested class" value=${name} onChange=${(event) => [event.target.blur(), open(event.target.value)]}>
        ${classes.map((one) => html`<option value=${one.name}>${one.name} (${number(one.suggested)})</option>`)}
      </select>
      <p class="muted">${mayLabel() && (hasOneLabel ? "Pick any wrong photo to correct it. Then accept the rest." : "Each gets all the labels below it. Correct any that are wrong.")}</p>
      ${following && !isEmpty && html`<${Key} name="→" does=${moveOn}>Next class<//>`}
    </div>
    <div class="photos" ref=${area}>${images.map(tile)}</div>
    <${Loaded} from=${loaded}>
      ${() => isEmpty && (unlabelledCount(inbox) ? html`<${Empty} title="No more photos are suggested as ${name}">${rest}<//>` : html`<${NothingLeft} inbox=${inbox} />`)}
    <//>
    <${StepBar} inbox=${inbox}>
      ${
        isEmpty
          ? following && html`<${Key} name="Enter" class="primary" does=${moveOn}>Go on to ${following.name}<//>`
          : html`<${Key} name="Enter" class="primary" disabled=${!accepted.length && !isDone} does=${accept}>
            ${isDone ? "Show more" : hasOneLabel ? `Accept ${accepted.length} as ${name}` : `Accept ${counted(accepted.length, "photo")}`}
          <//>`
      }
    <//>
    ${opened && html`<${PhotoDialog} inbox=${inbox} image=${opened} onAnswer=${correct} onClose=${() => setOpened()} />`}
  <//>`;
}
