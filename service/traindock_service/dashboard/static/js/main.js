import { currentSession, session, signIn, signOut } from "./lib/api.js";
import { recordsWithDrafts } from "./lib/box-drafts.js";
import { hasPage, useRoute } from "./lib/routing.js";
import { html, render, useEffect, useErrorBoundary, useRef, useState } from "./lib/view.js";
import { Activity } from "./pages/activity.js";
import { Comparison } from "./pages/comparison.js";
import { Dataset } from "./pages/dataset.js";
import { Datasets } from "./pages/datasets.js";
import { Devices } from "./pages/devices.js";
import { Endpoint } from "./pages/endpoint.js";
import { Endpoints } from "./pages/endpoints.js";
import { Home } from "./pages/home.js";
import { Inbox } from "./pages/inbox.js";
import { Inboxes } from "./pages/inboxes.js";
import { Job } from "./pages/job.js";
import { Jobs } from "./pages/jobs.js";
import { Keys } from "./pages/keys.js";
import { Model } from "./pages/model.js";
import { Models } from "./pages/models.js";
import { Overlay } from "./pages/overlay.js";
import { Overview } from "./pages/overview.js";
import { Review } from "./pages/review.js";
import { SignIn } from "./pages/sign-in.js";
import { Start } from "./pages/start.js";
import { Sweep } from "./pages/sweep.js";
import { Sweeps } from "./pages/sweeps.js";
import { UnsavedBoxes } from "./parts/boxes/unsaved.js";
import { Menu } from "./parts/menu.js";
import { Empty, Notice } from "./parts/states.js";
import { UnsavedLabels } from "./parts/unsaved-labels.js";

const LISTS = {
  "": Home,
  start: Start,
  inboxes: Inboxes,
  datasets: Datasets,
  jobs: Jobs,
  overlay: Overlay,
  sweeps: Sweeps,
  models: Models,
  endpoints: Endpoints,
  devices: Devices,
  activity: Activity,
  keys: Keys,
};
const BY_ID = { overviews: Overview, inboxes: Inbox, datasets: Dataset, reviews: Review, jobs: Job, sweeps: Sweep, models: Model, comparisons: Comparison };
const BY_NAME = { endpoints: Endpoint };
const MENU = {
  Home: ["", "overviews"],
  Start: ["start"],
  Inboxes: ["inboxes"],
  Jobs: ["jobs", "overlay"],
  Datasets: ["datasets", "reviews"],
  Models: ["models"],
  Endpoints: ["endpoints"],
  Sweeps: ["sweeps"],
  Devices: ["devices", "comparisons"],
  Activity: ["activity"],
  Keys: ["keys"],
};
const LABELLERS_MENU = { Inboxes: ["inboxes", ""] };

const Nowhere = () => html`<${Empty} title="There is no such page"><a href="#/">Go to the first page</a><//>`;

function Guarded({ children }) {
  const [error] = useErrorBoundary((cause) => console.error(cause));
  return error ? html`<${Notice} error=${new Error(`This page could not be drawn: ${error.message}`)} />` : children;
}

function ThemeSwitch() {
  const [theme, setTheme] = useState(document.documentElement.dataset.theme);
  const other = theme === "dark" ? "light" : "dark";
  function change() {
    document.documentElement.dataset.theme = other;
    localStorage.setItem("theme", other);
    setTheme(other);
    dispatchEvent(new Event("theme"));
  }
  return html`<button class="quiet" onClick=${change}>${other === "dark" ? "Dark" : "Light"} theme</button>`;
}

function leave() {
  if (recordsWithDrafts().length && !confirm("Signing out discards the boxes that you have not saved. Sign out?")) return;
  signOut().catch((error) => {
    report(error);
    scrollTo(0, 0);
  });
}

function Shell({ error }) {
  const { path, section, id, query } = useRoute();
  const main = useRef();
  const shown = useRef(path);
  useEffect(() => {
    if (shown.current === path) return;
    shown.current = path;
    main.current.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [path]);
  useEffect(() => {
    // A control that goes away would take the keyboard's place with it.
    let focused;
    main.current.addEventListener("focusin", (event) => (focused = event.target));
    const watcher = new MutationObserver(() => {
      if (focused && !focused.isConnected && document.activeElement === document.body)
        main.current?.focus({ preventScroll: true }); // signing out removes the page itself
    });
    watcher.observe(main.current, { childList: true, subtree: true });
    return () => watcher.disconnect();
  }, []);
  const pages = id ? { ...(hasPage(id) && BY_ID), ...(/^\w[\w.-]*$/.test(id) && BY_NAME) } : LISTS;
  const menu = session.labeller ? LABELLERS_MENU : MENU;
  const shownSection = session.labeller ? section || "inboxes" : section;
  const isOffered = Object.values(menu).flat().includes(section) && Object.hasOwn(pages, shownSection);
  const Page = isOffered ? pages[shownSection] : Nowhere;
  return html`
    <button class="skip" onClick=${() => main.current.focus()}>Skip to the content</button>
    <${UnsavedLabels} />
    <div class="shell">
      <a class="brand" href="#/"><img src="static/icon.svg" alt="" />Traindock</a>
      <${Menu} menu=${menu} section=${!section && query.has("dataset") ? "start" : section} />
      <main ref=${main} tabindex="-1">
        ${error && html`<${Notice} tone="warn" error=${error}> You are still signed in to the project ${session.project}. <button class="quiet" onClick=${() => report()}><u>Dismiss</u></button><//>`}
        <${UnsavedBoxes} shown=${id} />
        <${Guarded} key=${path}><${Page} id=${id} query=${query} /><//>
      </main>
      <footer>
        <span>Project ${session.project}${session.read_only && ", read-only"}${session.labeller && ", labelling only"}</span>
        ${!session.labeller && html`<a href="docs">API explorer</a>`}
        <${ThemeSwitch} />
        <button class="quiet" onClick=${leave}>Sign out</button>
      </footer>
    </div>
  `;
}

const RETRY_MS = 3000;
/** Why signing in or out failed. It stays until it is dismissed, or the session changes. */
let signInError;

function report(error) {
  signInError = error;
  show();
}

function show() {
  const error = signInError;
  const page = session ? html`<${Shell} key=${session.csrf_token} error=${error} />` : html`<${SignIn} error=${error} />`;
  render(page, document.getElementById("app"));
}

async function begin(token = location.hash.match(/^#sign-in=(.+)/)?.[1]) {
  if (location.hash.startsWith("#sign-in=")) location.replace("#/");
  try {
    await currentSession();
    if (token) await signIn({ link: token });
    report();
  } catch (error) {
    report(error);
    if (error.mayPass) setTimeout(() => signInError === error && begin(token), RETRY_MS);
  }
}

addEventListener("session", show);
addEventListener("new-session", () => (signInError = undefined));
addEventListener("hashchange", () => location.hash.startsWith("#sign-in=") && begin());
// A file that misses a drop zone would otherwise replace the page.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
begin();
