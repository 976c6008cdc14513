import { find } from "../../lib/api.js";
import { isOver, useLoad } from "../../lib/loading.js";
import { link } from "../../lib/routing.js";
import { html } from "../../lib/view.js";
import { Evidence } from "../../parts/evidence.js";
import { Card } from "../../parts/frames.js";
import { JobNews } from "../../parts/job-news.js";
import { Ref } from "../../parts/refs.js";

export const UNDECIDED_ADVICE = "Add more photos and promote it again. To serve it anyway, untick “Only if it is better” on the endpoint's page.";

/** What a finished `promote` job did, and on what evidence. */
export function Promotion({ job: { spec, result } }) {
  const named = useLoad(() => find(`endpoints/${spec.endpoint}`), [spec.endpoint]).data;
  const endpoint = named && spec.endpoint_id && named.id !== spec.endpoint_id ? null : named;
  const name = endpoint ? html`<a href=${link(`endpoints/${spec.endpoint}`)}>${spec.endpoint}</a>` : spec.endpoint;
  return html`<${Card} title=${result.promoted ? "Promoted" : "Not promoted"}>
    <p>The endpoint ${name}${endpoint === null && ", since deleted,"} ${result.promoted ? "moved" : "did not move"} to <${Ref} id=${spec.model} />.</p>
    ${result.evidence && html`<${Evidence} of=${result.evidence} model=${spec.model} />`}
    ${!result.promoted && result.evidence?.verdict === "undecided" && html`<p>${UNDECIDED_ADVICE}</p>`}
  <//>`;
}

/** Follows the promotion that a training job queued. */
export function QueuedPromotion({ id }) {
  const job = useLoad(() => find(`jobs/${id}`), [id], { every: (found) => (found && !isOver(found) ? 1000 : 0) }).data;
  return job && (job.result ? html`<${Promotion} job=${job} />` : html`<${JobNews} job=${job} name="The promotion" />`);
}
