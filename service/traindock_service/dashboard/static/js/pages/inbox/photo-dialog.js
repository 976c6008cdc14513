// One photo, large, over a grid.
import { SKIP } from "../../lib/answers.js";
import { mayLabel } from "../../lib/inboxes.js";
import { linkTo } from "../../lib/routing.js";
import { html, useLayoutEffect, useRef } from "../../lib/view.js";
import { Key, useKeys } from "../../parts/keys.js";
import { Thumbnail } from "../../parts/pictures.js";
import { CapturedFacts, suggestionOf } from "./captured.js";
import { ClassChooser } from "./class-chooser.js";
import { answerOf } from "./steps.js";

export function PhotoDialog({ inbox, image, onAnswer, onClose }) {
  const dialog = useRef();
  useLayoutEffect(() => {
    dialog.current.showModal();
    dialog.current.focus();
  }, []);
  function close() {
    dialog.current.close(); // which gives the focus back
    onClose();
  }
  function answer(given) {
    close();
    onAnswer(given);
  }
  useKeys(mayLabel() ? { arrowright: () => answer(SKIP) } : {}, dialog);
  const notes = [image.labelled_by && `Answered by ${image.labelled_by}`, image.copy_of && `A copy of ${image.copy_of}`];
  return html`<dialog ref=${dialog} tabindex="-1" aria-label=${image.name} onCancel=${close} onClick=${(event) => event.target === dialog.current && event.detail < 2 && close()}>
    <div class="card">
      <div class="question">
        <figure>
          <${Thumbnail} inbox=${inbox.id} image=${image} size=${1024} loading="eager" />
          <figcaption class="muted">${[image.name, ...notes].filter(Boolean).join(" · ")}</figcaption>
          <${CapturedFacts} ...${{ inbox, image }} />
        </figure>
        ${
          mayLabel() &&
          html`<${ClassChooser} inbox=${inbox} ...${image.labels ? { proposed: image.labels, verb: "Keep" } : suggestionOf(inbox, image)} likeliest=${image.likeliest} onAnswer=${answer} />`
        }
      </div>
      <div class="row end">
        <a class="button" href=${linkTo(inbox.id, { view: "find", like: image.id })} onClick=${close}>More like this</a>
        ${mayLabel() && answerOf(image) && html`<button onClick=${() => answer(null)}>Take the answer back</button>`}
        ${mayLabel() && html`<${Key} name="→" does=${() => answer(SKIP)}>Skip<//>`}
        <${Key} name="Esc" does=${close}>Close<//>
      </div>
    </div>
  </dialog>`;
}
