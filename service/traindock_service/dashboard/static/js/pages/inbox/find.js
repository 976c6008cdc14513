// Finds any of an inbox's photos, by words, by likeness or by their answers.
import { find, post } from "../../lib/api.js";
import { mayManage } from "../../lib/inboxes.js";
import { untilOver, useAction, useLoad, useSettled } from "../../lib/loading.js";
import { go, linkTo } from "../../lib/routing.js";
import { html, useState } from "../../lib/view.js";
import { Card } from "../../parts/frames.js";
import { Select, TextField } from "../../parts/inputs.js";
import { JobNews } from "../../parts/job-news.js";
import { Thumbnail } from "../../parts/pictures.js";
import { Loaded, Notice } from "../../parts/states.js";
import { CAPTURE_REASONS } from "./captured.js";
import { FoundPhotos } from "./found-photos.js";

const READS_WORDS = "siglip2_base";
const SHOWN = {
  "": ["All photos", {}],
  unlabelled: ["Not labelled", { status: "unlabelled" }],
  labelled: ["Labelled", { status: "labelled" }],
  skipped: ["Skipped", { status: "skipped" }],
  odd: ["Those that fit no class", { fits_no_class: true }],
};
const CAPTURED = [["", "All photos"], ["any", "For any reason"], ...Object.entries(CAPTURE_REASONS)];

export function Find({ inbox, query, reload }) {
  const wanted = Object.fromEntries(["show", "label", "captured", "name", "like", "words", "job"].map((name) => [name, query.get(name)]));
  const { show, label, captured, like, words, job } = wanted;
  const to = (change) => linkTo(inbox.id, { view: "find", ...wanted, ...change });
  const field = (name) => ({ value: wanted[name], onChange: (value) => location.replace(to({ [name]: value })) });
  const filter = { ...SHOWN[show]?.[1], label, captured, like, words, name_contains: useSettled(wanted.name) };
  const photos = html`<${FoundPhotos} key=${JSON.stringify(filter)} ...${{ inbox, filter, reload }} />`;
  return html`<${Card}>
    ${inbox.model === READS_WORDS && mayManage() && html`<${WordSearch} key=${words} ...${{ inbox, words, to }} />`}
    <div class="fields">
      <${Select} label="Show" options=${Object.entries(SHOWN).map(([name, [text]]) => [name, text])} ...${field("show")} />
      <${Select} label="With the label" options=${[["", "Any"], ...inbox.classes.map((name) => [name, name])]} ...${field("label")} />
      <${Select} label="Captured" options=${CAPTURED} ...${field("captured")} />
      <${TextField} label="File name has" ...${field("name")} name="name_contains" />
    </div>
    ${
      (like || words) &&
      html`<div class="row likeness">
        ${like && html`<${Thumbnail} inbox=${inbox.id} image=${{ id: like, name: "" }} size=${192} />`}
        <p>The most like ${like ? "this photo" : `“${words}”`} come first.</p>
        <a href=${to({ like: null, words: null, job: null })}>End this search</a>
      </div>`
    }
    ${job ? html`<${AfterJob} id=${job}>${photos}<//>` : photos}
  <//>`;
}

function WordSearch({ inbox, words, to }) {
  const [typed, setTyped] = useState(words);
  const reading = useAction();
  function submit(event) {
    event.preventDefault();
    reading.run(async () => go(to({ words: typed, like: null, job: (await post(`inboxes/${inbox.id}/words`, { words: typed })).id })));
  }
  return html`<form class="row foot" onSubmit=${submit}>
    <${TextField} type="search" name="words" label="Search by words" placeholder="a torn label" value=${typed} onChange=${setTyped} />
    <button disabled=${!typed} aria-busy=${Boolean(reading.busy)}>Search</button>
    <${Notice} error=${reading.error} />
  </form>`;
}

/** Shows its children once a worker has read the words. They stay read if the job is deleted. */
function AfterJob({ id, children }) {
  const loaded = useLoad(() => find(`jobs/${encodeURIComponent(id)}`), [id], { every: (job) => (job ? untilOver(job) : 0) });
  return html`<${Loaded} from=${loaded}>
    ${(job) =>
      !job || job.result
        ? children
        : job.status === "cancelled"
          ? html`<${Notice} tone="warn">This search was cancelled.<//>`
          : html`<${JobNews} job=${job} name="The search" />`}
  <//>`;
}
