// Goes through the suspect labels that a review or a training job found, and saves the corrections as a version.
import { get } from "../lib/api.js";
import { useDraft } from "../lib/drafts.js";
import { counted, number } from "../lib/format.js";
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
        ? dataset && html`<${NewerVersion} id=${dataset.id} /><${Decisions} job=${job.id} ...${{ dataset, suspects }} />`
        : html`<${Card}><${Empty} title="No label looks wrong">A mistake that most similar images share would not be found.<//><//>`}
  <//>`;
}

/** A decision is "keep", "remove" or a list of new labels. */
function Decisions({ job, dataset, suspects }) {
  const [{ at, decisions }, setDraft] = useDraft(`review ${job}`, { at: 0, decisions: {} });
  const move = (step) => setDraft({ decisions, at: Math.max(0, Math.min(suspects.length, at + step)) });
  const decide = (decision) => setDraft({ decisions: { ...decisions, [at]: decision }, at: at + 1 });
  const made = Object.entries(decisions).map(([index, decision]) => [suspects[index].name, decision]);
  const relabelled = made.filter(([, decision]) => Array.isArray(decision));
  const remove = made.filter(([, decision]) => decision === "remove").map(([name]) => name);
  const newClasses = [...new Set(relabelled.flatMap(([, labels]) => labels))].filter((label) => !dataset.classes.includes(label));
  const labels = Object.fromEntries(relabelled.map(([name, chosen]) => [name, taskOf(dataset).labelField(chosen)]));
  const [save, refusal] = useSaving(dataset.id, { review: { labels, remove } });
  return html`
    <${Card}>
      <div class="phase">
        <span role="status">${at < suspects.length ? `Image ${number(at + 1)} of ${number(suspects.length)}` : "That was the last"}</span>
        <progress aria-label="Reviewed" value=${made.length} max=${suspects.length} />
      </div>
      <${Suspect} key=${at} suspect=${suspects[at]} decision=${decisions[at]} isFirst=${at === 0} ...${{ dataset, decide, move }} />
    <//>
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
