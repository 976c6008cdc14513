import { get, session } from "../lib/api.js";
import { useUpload } from "../lib/current-upload.js";
import { mayLabel, mayManage } from "../lib/inboxes.js";
import { useLoad } from "../lib/loading.js";
import { go, linkTo } from "../lib/routing.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../lib/view.js";
import { Uploading } from "../parts/drop-zone.js";
import { Card, Heading } from "../parts/frames.js";
import { OverviewLink } from "../parts/overview-link.js";
import { Ref } from "../parts/refs.js";
import { Empty, Found } from "../parts/states.js";
import { hasBoxes } from "../tasks/index.js";
import { AddPhotos, uploadTo } from "./inbox/adding.js";
import { ByClass } from "./inbox/by-class.js";
import { Commit } from "./inbox/commit.js";
import { Find } from "./inbox/find.js";
import { Groups } from "./inbox/groups.js";
import { InboxJobs } from "./inbox/jobs.js";
import { OneAtATime } from "./inbox/one-at-a-time.js";
import { Progress } from "./inbox/progress.js";
import { Settings } from "./inbox/settings.js";

const TABS = { one: ["One at a time", OneAtATime], grid: ["By class", ByClass], groups: ["Groups", Groups], find: ["Find", Find] };
const OF_WHOLE_PHOTOS = ["grid", "groups"];
const FORMS = { add: AddPhotos, settings: Settings, commit: Commit };
const PHONE = "(max-width: 760px)";

export function Inbox({ id, query }) {
  // The answer to each change is the inbox as it then is, so the page shows whichever came last.
  const [inbox, setInbox] = useState();
  const load = async () => {
    const found = await get(`inboxes/${id}`);
    setInbox(found);
    return found;
  };
  const isBusy = Boolean(inbox?.jobs.length || inbox?.committing);
  const loaded = useLoad(load, [id], { every: () => (isBusy ? 1500 : 10_000), refresh: isBusy });
  useEffect(() => {
    const follow = ({ detail }) => detail.id === id && setInbox(detail);
    addEventListener("inbox", follow);
    return () => removeEventListener("inbox", follow);
  }, [id]);
  return html`<${Found} noun="inbox" section="inboxes" from=${loaded}>${() => html`<${Page} ...${{ inbox, query }} reload=${loaded.reload} />`}<//>`;
}

/** The first tab is chosen once, when there are photos. Otherwise naming the first group would leave the groups. */
function useView(inbox, wanted) {
  const first = useRef();
  if (wanted || !inbox.images) first.current = undefined;
  else first.current ??= !inbox.classes.length ? "groups" : mayLabel() ? "one" : "grid";
  const tabs = Object.keys(TABS).filter((name) => inbox.images && (name !== "one" || mayLabel()) && !(hasBoxes(inbox) && OF_WHOLE_PHOTOS.includes(name)));
  const allowed = [...tabs, ...(mayManage(inbox) ? Object.keys(FORMS) : [])];
  return [tabs, [wanted, first.current, tabs[0], "add"].find((name) => allowed.includes(name))];
}

// A control that was clicked would keep the focus, and so take the next Enter for itself.
const dropFocus = (event) => event.detail > 0 && event.target.closest("a, button, summary")?.blur();

function Page({ inbox, query, reload }) {
  const { id } = inbox;
  const [tabs, view] = useView(inbox, query.get("view"));
  const bench = useRef();
  function onAdded() {
    reload();
    if (location.hash === linkTo(id, { view: "add" })) go(linkTo(id));
  }
  const upload = useUpload(uploadTo(id), onAdded);
  useLayoutEffect(() => {
    if (view in TABS && matchMedia(PHONE).matches) bench.current.scrollIntoView();
  }, [view, query.toString()]);
  const View = TABS[view]?.[1] ?? FORMS[view];
  const about = inbox.dataset && !session.labeller && html`For the dataset <${Ref} id=${inbox.dataset} />`;
  return html`
    <${Heading} title=${inbox.name} about=${about}>
      <${OverviewLink} of=${id} />
      ${
        mayManage(inbox) &&
        html`<a class="button" href=${linkTo(id, { view: "settings" })}>Settings</a>
          ${inbox.images > 0 && html`<a class="button" href=${linkTo(id, { view: "add" })}>Add photos</a><a class="button primary" href=${linkTo(id, { view: "commit" })}>Commit</a>`}`
      }
    <//>
    <div class="inbox" onClickCapture=${dropFocus}>
      <div class="bench ${view in TABS ? "tall" : ""}" ref=${bench}>
        ${
          tabs.length > 0 &&
          html`<nav class="tabs" aria-label="Ways to label">
            ${tabs.map((name) => html`<a href=${linkTo(id, { view: name })} aria-current=${name === view ? "page" : undefined}>${TABS[name][0]}</a>`)}
          </nav>`
        }
        ${View ? html`<${View} ...${{ inbox, query, upload, onAdded, reload }} />` : html`<${Card}><${Empty} title="This inbox has no photos yet" /><//>`}
      </div>
      <aside class="stack">
        ${view !== "add" && html`<${Uploading} upload=${upload} />`}
        <${InboxJobs} inbox=${inbox} />
        ${inbox.images > 0 && html`<${Progress} ...${{ inbox, reload }} />`}
      </aside>
    </div>
  `;
}
