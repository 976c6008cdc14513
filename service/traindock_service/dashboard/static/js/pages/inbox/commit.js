import { inTurn, useUnsaved } from "../../lib/answers.js";
import { post } from "../../lib/api.js";
import { boxDrafts } from "../../lib/box-drafts.js";
import { useForm } from "../../lib/drafts.js";
import { counted, number, percent } from "../../lib/format.js";
import { unlabelledCount } from "../../lib/inboxes.js";
import { go, linkTo } from "../../lib/routing.js";
import { html } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { Card } from "../../parts/frames.js";
import { Choices, Select, TextField } from "../../parts/inputs.js";
import { Notice } from "../../parts/states.js";
import { hasBoxes, hasVerdicts } from "../../tasks/index.js";

const SURENESS = [["", "All of them"], ...[0.5, 0.7, 0.9].map((least) => [least, `Those that are at least ${percent(least, 0)} sure`])];

export function Commit({ inbox }) {
  const { id, dataset, committing, progress } = inbox;
  const [form, field] = useForm(`commit ${id}`, { accepts: false });
  const isUnsaved = useUnsaved().unsaved.some((one) => one.inbox === id);
  const drafts = boxDrafts(id).length;
  const isSuggesting = hasBoxes(inbox) ? progress.classes.some((one) => one.suggested) : inbox.classes.length && !hasVerdicts(inbox);
  const suggestions = isSuggesting ? Math.max(0, unlabelledCount(inbox) - progress.fit_no_class - progress.without_features) : 0;
  const accepts = form.accepts && suggestions > 0;
  const own = dataset ? counted(inbox.uncommitted, "new label") : counted(inbox.labelled, "label");
  async function commit() {
    const request = { name: form.name, accept_suggestions: accepts, min_probability: accepts && form.least ? Number(form.least) : undefined };
    const made = await inTurn(() => post(`inboxes/${id}/commit`, request));
    field("accepts").onChange(false); // the next commit has other suggestions, which nobody has agreed to
    go(linkTo(made.id));
  }
  const options = [
    { value: false, name: "Only people's labels", aside: own, about: "The other photos stay in the inbox." },
    { value: true, name: "Suggestions too", aside: `up to ${number(suggestions)} more`, about: "They are marked as a model's labels. They train a model, and never score one." },
  ];
  return html`<${Card} title="Commit" about="This makes ${dataset ? "the dataset's next version" : "a dataset"}, which you can train on. You can label more and commit again.">
    ${committing && html`<${Notice} tone="info">The last commit is still being made. <a href=${linkTo(committing)}>See its dataset</a><//>`}
    ${inbox.jobs.length > 0 && html`<${Notice} tone="warn">A job is still working on this inbox. Photos that have not arrived are left for the next commit.<//>`}
    ${drafts > 0 && html`<${Notice} tone="warn">${counted(drafts, "photo has", "photos have")} unsaved boxes, which a commit leaves out. <a href=${linkTo(id, { view: "one" })}>Finish them</a><//>`}
    <${Choices} label="What to give it" options=${options.slice(0, suggestions ? 2 : 1)} ...${field("accepts")} value=${accepts} />
    ${accepts && html`<${Select} label="Which suggestions" options=${SURENESS} ...${field("least")} />`}
    ${accepts && hasBoxes(inbox) && html`<${Notice} tone="warn">An object that the detector has missed will teach the next model to miss it too.<//>`}
    ${accepts && !hasBoxes(inbox) && !progress.accuracy && html`<${Notice} tone="warn">Nobody has checked these suggestions. <a href=${linkTo(id, { view: "one", random: true })}>Label some random photos</a> to learn how many are right.<//>`}
    <${TextField} label="The dataset's name" placeholder=${dataset ? "That of the version before" : inbox.name} ...${field("name")} />
    <div class="row">
      <${Act} kind="primary" disabled=${committing || isUnsaved} does=${commit}>${dataset ? "Make the next version" : "Make the dataset"}<//>
      ${isUnsaved && html`<span class="muted">Some labels are not saved yet.</span>`}
    </div>
  <//>`;
}
