// Goes through the suspect labels that a review or a training job found, and saves the corrections as a version.
import { find, get } from "../lib/api.js";
import { useDraft } from "../lib/drafts.js";
import { counted, number } from "../lib/format.js";
import { isKept, setKept } from "../lib/kept-reviews.js";
import { untilOver, useLoad } from "../lib/loading.js";
import { useRecord } from "../lib/records.js";
import { html } from "../lib/view.js";
import { Act } from "../parts/actions.js";
import { WorkbookLink } from "../parts/downloads.js";
import { Card, Heading } from "../parts/frames.js";
import { JobNews } from "../parts/job-news.js";
import { Ref } from "../parts/refs.js";
import { Empty, Found, Loaded, Notice } from "../parts/states.js";
import { taskOf } from "../tasks/index.js";
import { NewerVersion } from "./dataset/history.js";
import { useSaving } from "./dataset/saving.js";
import { loadMetrics } from "./job/curves.js";
import { Suspect } from "./review/suspect.js";

export function Review({ id }) {
  const loaded = useLoad(() => get(`jobs/${id}`), [id], { every: untilOver });
  return html`<${Found} noun="job" from=${loaded}>
    ${(job) => html`
      <${Heading} title="Review labels" about=${html`Of <${Ref} id=${job.spec.dataset} />. The likeliest mistakes come first. Decide by the picture, and not by the suggestion.`}>
        ${job.status === "succeeded" && html`<${WorkbookLink} job=${id} name="review.xlsx" />`}
      <//>
      <${JobNews} job=${job} name="Looking for wrong labels" />
      ${job.status === "cancelled" && html`<${Empty} title="This job was cancelled">Press “Review labels” on the dataset's page to start another.<//>`}
      ${job.status === "succeeded" && html`<${Findings} job=${job} />`}
    `}
  <//>`;
}

function Findings({ job }) {
  const metrics = useLoad(() => loadMetrics(job.id), [job.id]);
  const dataset = useRecord(job.spec.dataset);
  if (dataset === null) return html`<${Empty} title="The dataset has been deleted">Its labels can no longer be changed.<//>`;
  return html`<${Loaded} from=${metrics}>
    ${({ likely_wrong_labels: suspects }) =>
      suspects.length
        ? dataset && html`<${Unsaved} job=${job.id} ...${{ dataset, suspects }} />`
        : html`<${Card}><${Empty} title="No label looks wrong">A mistake that most similar images share would not be found.<//><//>`}
  <//>`;
}

/** Leaves out the suspects whose decisions are saved. They come back if their version fails or is deleted. */
function Unsaved({ job, dataset, suspects }) {
  const [saves, setSaves] = useDraft(`saved review ${job}`, []);
  const versions = useLoad(() => Promise.all(saves.map((one) => find(`datasets/${one.version}`))), [saves.length], {
    every: (found) => (found.some((one) => one?.status === "ingesting") ? 1000 : 0),
  });
  function content(found) {
    const kept = saves.filter((_, at) => found[at] && !found[at].error);
    const saved = new Set(kept.flatMap((one) => one.names));
    const left = suspects.filter((one) => !saved.has(one.name));
    const onSaved = (version, names) => setSaves([...saves, { version, names }]);
    const news = kept.length
      ? html`<${Notice} tone="good">You saved ${counted(saved.size, "decision")} in <${Ref} id=${kept.at(-1).version} />. ${left.length ? `That leaves ${counted(left.length, "suspect")}.` : "No suspect is left."}<//>`
      : html`<${NewerVersion} id=${dataset.id} />`;
    return html`${news}${left.length > 0 && html`<${Decisions} ...${{ job, dataset, saved, onSaved }} suspects=${left} />`}`;
  }
  return html`<${Loaded} from=${versions}>${content}<//>`;
}

/** A decision is "keep", "remove" or a list of new labels. */
function Decisions({ job, dataset, suspects, saved, onSaved }) {
  const [{ at: place, decisions }, setDraft] = useDraft(`decisions ${job}`, { at: 0, decisions: [] });
  const at = Math.min(place, suspects.length);
  const chosen = new Map(decisions);
  const move = (step) => setDraft({ decisions, at: Math.max(0, Math.min(suspects.length, at + step)) });
  function decide(decision) {
    setDraft({ decisions: [...chosen.set(suspects[at].name, decision)], at: at + 1 });
    if (decision !== "keep") setKept(job, false);
    else if (!saved.size && suspects.every(({ name }) => chosen.get(name) === "keep")) setKept(job, true);
  }
  const made = decisions.filter(([name]) => !saved.has(name));
  const relabelled = made.filter(([, decision]) => Array.isArray(decision));
  const remove = made.filter(([, decision]) => decision === "remove").map(([name]) => name);
  const newClasses = [...new Set(relabelled.flatMap(([, labels]) => labels))].filter((label) => !dataset.classes.includes(label));
  const labels = Object.fromEntries(relabelled.map(([name, chosen]) => [name, taskOf(dataset).labelField(chosen)]));
  const [save, refusal] = useSaving(dataset.id, { review: { labels, remove } }, (version) => {
    setDraft({ decisions, at: 0 });
    onSaved(version.id, made.map(([name]) => name));
  });
  return html`
    <${Card}>
      <div class="phase">
        <span role="status">${at < suspects.length ? `Image ${number(at + 1)} of ${number(suspects.length)}` : "That was the last"}</span>
        <progress aria-label="Reviewed" value=${made.length} max=${suspects.length} />
      </div>
      <${Suspect} key=${at} suspect=${suspects[at]} decision=${chosen.get(suspects[at]?.name)} isFirst=${at === 0} ...${{ dataset, decide, move }} />
    <//>
    ${isKept(job) && html`<${Notice} tone="good">You kept every label, so there is nothing to save.<//>`}
    ${newClasses.length > 0 && html`<${Notice} tone="warn">Saving adds ${counted(newClasses.length, "new class", "new classes")}: ${newClasses.join(", ")}. Go back if a name is mistyped.<//>`}
    <div class="row between">
      <p>
        ${counted(relabelled.length, "new label")}, ${number(remove.length)} to remove, ${number(made.length - relabelled.length - remove.length)} kept.
        <small>Images that you do not decide on stay as they are.</small>
      </p>
      <${Act} kind="primary" disabled=${!relabelled.length && !remove.length} does=${() => save("review")}>Save as a new version<//>
    </div>
    ${refusal}
  `;
}
