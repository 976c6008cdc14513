// The jobs that work on an inbox: how far each is, and what became of its source.
import { find, session } from "../../lib/api.js";
import { readDraft, useDraft } from "../../lib/drafts.js";
import { counted, number } from "../../lib/format.js";
import { followedJobs } from "../../lib/inboxes.js";
import { isOver, untilOver, useLoad } from "../../lib/loading.js";
import { linkTo } from "../../lib/routing.js";
import { html, useEffect } from "../../lib/view.js";
import { JobNews } from "../../parts/job-news.js";
import { Notice, prose } from "../../parts/states.js";
import { JobTitle, shareDone } from "../job/naming.js";

export function InboxJobs({ inbox }) {
  const [followed, setFollowed] = useDraft(followedJobs(inbox.id), []);
  const ids = [...new Set([...followed, ...inbox.jobs])];
  useEffect(() => setFollowed(ids), [ids.join()]);
  if (session.labeller) return inbox.jobs.length > 0 && html`<${Notice} tone="info">More photos or better suggestions are on their way.<//>`;
  const dismiss = (id) => setFollowed((readDraft(followedJobs(inbox.id)) ?? []).filter((other) => other !== id));
  return ids.map((id) => html`<${InboxJob} key=${id} id=${id} dismiss=${() => dismiss(id)} />`);
}

function InboxJob({ id, dismiss }) {
  const job = useLoad(() => find(`jobs/${id}`), [id], { every: (found) => (found ? untilOver(found) : 0) }).data;
  const hasNoNews = job === null || Boolean(job && (job.spec.words || (isOver(job) && !job.spec.source && !job.error)));
  useEffect(() => {
    if (hasNoNews) dismiss();
  }, [hasNoNews]);
  if (!job || hasNoNews) return null;
  const { result, status } = job;
  return html`<div class="stack news">
    <${JobNews} job=${job} name=${html`<${JobTitle} job=${job} />`} />
    ${status === "running" && html`<progress aria-label="Photos looked at" value=${shareDone(job)} />`}
    ${status === "cancelled" && html`<${Notice} tone="warn"><a href=${linkTo(id)}>Adding photos</a> was cancelled. Those that had arrived stay.<//>`}
    ${
      result &&
      html`<div class="notice ${result.findings.length ? "warn" : "good"}" role="status">
        <strong>${counted(result.added_images, "photo")} added.</strong>
        ${result.already_there > 0 && ` ${number(result.already_there)} already there.`}
        <${Findings} of=${result.findings} />
      </div>`
    }
    ${isOver(job) && html`<button class="quiet muted" onClick=${dismiss}>Dismiss</button>`}
  </div>`;
}

/** The files that a job left out, and the copies that it found. */
export const Findings = ({ of }) =>
  of.map(
    ({ count, message, examples }) => html`<details class="warning">
      <summary><b>${number(count)}</b> ${prose(message)}</summary>
      <pre class="short" tabindex="0">${examples.join("\n")}</pre>
    </details>`,
  );
