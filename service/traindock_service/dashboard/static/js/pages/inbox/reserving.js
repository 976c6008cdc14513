import { giveBack } from "../../lib/answers.js";
import { counted } from "../../lib/format.js";
import { mayManage, unlabelledCount } from "../../lib/inboxes.js";
import { linkTo } from "../../lib/routing.js";
import { html, useLayoutEffect } from "../../lib/view.js";
import { Empty } from "../../parts/states.js";

/** How often a view that has run out asks again, since photos arrive and other people give theirs back. */
export const ASK_AGAIN_MS = 3000;

/** Gives back what the tab held before a reload, and what it holds when the view is left. */
export function useReservations(inbox) {
  useLayoutEffect(() => {
    giveBack(inbox.id);
    return () => giveBack(inbox.id);
  }, []);
}

export function NothingLeft({ inbox }) {
  const left = unlabelledCount(inbox);
  if (left) return html`<${Empty} title="Nothing to label just now">${counted(left, "photo is", "photos are")} with other people, or with a worker. This page will show any that become free.<//>`;
  return html`<${Empty} title="Every photo has an answer">${mayManage(inbox) && html`<a href=${linkTo(inbox.id, { view: "commit" })}>Commit the labels to a dataset</a>`}<//>`;
}
