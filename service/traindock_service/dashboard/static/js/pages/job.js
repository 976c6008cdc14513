import { get } from "../lib/api.js";
import { isOver, untilOver, useLoad } from "../lib/loading.js";
import { useRecord } from "../lib/records.js";
import { hasPage } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Downloads } from "../parts/downloads.js";
import { Card, Figures, Heading } from "../parts/frames.js";
import { phaseText } from "../parts/job-news.js";
import { OverviewLink } from "../parts/overview-link.js";
import { Ref } from "../parts/refs.js";
import { Found, Loaded, Notice, prose } from "../parts/states.js";
import { Findings } from "./inbox/jobs.js";
import { Controls } from "./job/controls.js";
import { Curves, loadMetrics } from "./job/curves.js";
import { Evaluation } from "./job/evaluation.js";
import { Attempts, Diagnosis, Logs, Plan } from "./job/explanations.js";
import { figures } from "./job/figures.js";
import { shareDone, takesSteps, useJobTitle } from "./job/naming.js";
import { Promotion, QueuedPromotion } from "./job/promotion.js";
import { Screening } from "./job/screening.js";

export function Job({ id }) {
  const job = useLoad(() => get(`jobs/${id}`), [id], { every: untilOver });
  return html`<${Found} noun="job" from=${job}>${(found) => html`<${Page} job=${found} reload=${job.reload} />`}<//>`;
}

function Page({ job, reload }) {
  const { id, spec, status, result, environment } = job;
  const metrics = useLoad(() => loadMetrics(id), [id], {
    every: () => (status === "running" ? 1000 : 0),
    refresh: status,
  });
  const title = useJobTitle(job);
  const hasSteps = takesSteps(job, useRecord(spec.dataset));
  const about = html`<span class="id">${id}</span>${hasPage(spec.model) && html` · from <${Ref} id=${spec.model} />`}
    ${spec.inbox && html` · for <${Ref} id=${spec.inbox} />`}${spec.dataset && html` · on <${Ref} id=${spec.dataset} />`}${job.sweep && html` · a trial of <${Ref} id=${job.sweep} />`}
    ${environment && ` · ${environment.device_name}, ${environment.precision}`}${job.retry_of && html` · goes on from <${Ref} id=${job.retry_of} />`}`;
  return html`
    <${Heading} title=${title} status=${job.pruned ? "stopped_early" : status} about=${about}><${OverviewLink} of=${spec.inbox ?? spec.dataset ?? spec.model} /><${Controls} job=${job} reload=${reload} /><//>
    <${Notice} error=${job.error} />
    ${job.sweep && status === "cancelled" && job.checkpoint && !job.attempts.length && html`<${Notice} tone="info">This was the best trial when its sweep was cancelled. Retry makes its model, without training again.<//>`}
    ${job.waiting_for && html`<${Notice} tone="info">Waiting for ${job.waiting_for}.<//>`}
    ${job.cpu_fallbacks.length > 0 && html`<${Notice} tone="warn">The device left these to the CPU: ${job.cpu_fallbacks.join(", ")}.<//>`}
    ${result?.warnings.map(({ message }) => html`<${Notice} tone="warn">${prose(message)}<//>`)}
    ${result?.optimization?.warnings.map((warning) => html`<${Notice} tone="warn">${prose(warning)}<//>`)}
    ${result?.promotion && html`<${QueuedPromotion} id=${result.promotion} />`}
    ${result?.export && html`<${Notice} tone="info">Its file for phones comes from <${Ref} id=${result.export} />.<//>`}
    ${result && job.kind === "promote" && html`<${Promotion} job=${job} />`}
    ${
      status === "running" &&
      html`<div class="phase"><span role="status">${phaseText(job)}</span><progress aria-label="Progress" value=${shareDone(job)} /></div>`
    }
    <${Figures} of=${figures(job, metrics.data, hasSteps)} />
    ${result?.findings?.length > 0 && html`<${Card} title="Findings"><div><${Findings} of=${result.findings} /></div><//>`}
    <${Loaded} from=${metrics}>
      ${(found) => html`
        ${hasSteps && html`<${Curves} metrics=${found} over=${isOver(job)}>${result?.diagnosis && html`<${Diagnosis} of=${result.diagnosis} />`}<//>`}
        ${found.evaluation && html`<${Evaluation} job=${id} dataset=${spec.dataset} metrics=${found} />`}
        ${found.screening.length > 0 && html`<${Screening} of=${found.screening} />`}
      `}
    <//>
    <div class="pair">
      <${Downloads} path="jobs/${id}" refresh="${status} ${job.checkpoint?.step}" />
      <div class="stack">
        ${job.attempts.length > 0 && html`<${Attempts} of=${job.attempts} />`}
        <${Logs} job=${job} />
      </div>
    </div>
    ${job.plan && html`<${Plan} of=${job.plan} />`}
  `;
}
