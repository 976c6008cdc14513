import { get, post } from "../lib/api.js";
import { counted, duration, number, percent, rough, words } from "../lib/format.js";
import { isOver, untilOver, useLoad } from "../lib/loading.js";
import { go, linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { DatasetRef } from "../parts/dataset-ref.js";
import { Downloads } from "../parts/downloads.js";
import { Figures, Heading, Ref } from "../parts/frames.js";
import { Act, Delete } from "../parts/inputs.js";
import { Loaded, Notice } from "../parts/states.js";
import { Curves, epochScore, loadMetrics, scoreName } from "./job/curves.js";
import { Evaluation } from "./job/evaluation.js";
import { Attempts, Diagnosis, Logs, Plan } from "./job/explanations.js";
import { jobTitle, shareDone, timeRun } from "./job/naming.js";

const PHASES = {
  features: "Running the frozen layers",
  probing: "Probing the last blocks",
  evaluating: "Measuring accuracy",
};

export function Job({ id }) {
  const job = useLoad(() => get(`jobs/${id}`), [id], { every: untilOver });
  return html`<${Loaded} from=${job}>${(found) => html`<${Page} job=${found} reload=${job.reload} />`}<//>`;
}

function Page({ job, reload }) {
  const { id, spec, status, result, environment } = job;
  const metrics = useLoad(() => loadMetrics(id), [id], {
    every: () => (status === "running" ? 1000 : 0),
    refresh: status,
  });
  const about = html`<span class="id">${id}</span>${spec.dataset && html` · on <${DatasetRef} id=${spec.dataset} />`}
    ${environment && ` · ${environment.device_name}, ${environment.precision}`}${job.retry_of && html` · goes on from <${Ref} id=${job.retry_of} />`}`;
  return html`
    <${Heading} title=${jobTitle(job)} status=${status} about=${about}><${Controls} job=${job} reload=${reload} /><//>
    <${Notice} error=${job.error} />
    ${job.waiting_for && html`<${Notice} tone="info">Waiting for ${job.waiting_for}.<//>`}
    ${job.cpu_fallbacks.length > 0 && html`<${Notice} tone="warn">The device left these to the CPU: ${job.cpu_fallbacks.join(", ")}.<//>`}
    ${result?.warnings.map(({ message }) => html`<${Notice} tone="warn">${message}<//>`)}
    ${result?.optimization?.warnings.map((warning) => html`<${Notice} tone="warn">${warning}<//>`)}
    ${
      status === "running" &&
      html`<div class="phase"><span role="status">${PHASES[job.phase] ?? words(job.phase ?? "starting")}</span><progress aria-label="Progress" value=${shareDone(job)} /></div>`
    }
    <${Figures} of=${figures(job, metrics.data)} />
    <${Loaded} from=${metrics}>
      ${(found) => html`
        ${job.kind === "train" && html`<${Curves} metrics=${found} over=${isOver(job)}>${result?.diagnosis && html`<${Diagnosis} of=${result.diagnosis} />`}<//>`}
        ${found.evaluation && html`<${Evaluation} dataset=${spec.dataset} metrics=${found} />`}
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

function figures({ result, progress, status, ...job }, metrics) {
  const took = ["Time", timeRun(job), job.attempt > 1 && counted(job.attempt, "attempt")];
  const best = result?.profile?.best;
  const change = result?.optimization?.test ?? result?.optimization?.validation;
  if (result) {
    return [
      result.top1 != null && [
        "Top-1 accuracy",
        percent(result.top1),
        `on ${counted(result.images, result.split === "all" ? "image" : `${result.split} image`)}`,
      ],
      result.mean_average_precision != null && [
        "Mean average precision",
        percent(result.mean_average_precision),
        `on ${counted(result.images, result.split === "all" ? "image" : `${result.split} image`)}`,
      ],
      job.sweep &&
        !result.model && [
          result.validation_top1 == null ? "Validation mAP" : "Validation top-1",
          percent(result.validation_top1 ?? result.validation_mean_average_precision),
          `on ${counted(result.validation_images, "image")}; another trial did better`,
        ],
      result.macro_f1 != null && ["Macro F1", percent(result.macro_f1), "each label counts alike"],
      result.top5 != null && ["Top-5 accuracy", percent(result.top5)],
      result.balanced_accuracy != null && [
        "Balanced accuracy",
        percent(result.balanced_accuracy),
        "each class counts alike",
      ],
      change && [
        "Precision",
        result.optimization.precision.toUpperCase(),
        `${number(100 * change.drop, 1)} points of ${change.split} ${change.mean_average_precision == null ? "top-1" : "mAP"} lost`,
      ],
      best && ["Best speed", `${rough(best.fps)} FPS`, `batch ${best.batch_size}, ${counted(best.streams, "stream")}`],
      took,
    ];
  }
  if (job.kind !== "train") return [took];
  return [
    [
      "Epoch",
      progress.total_epochs ? `${progress.epoch} of ${progress.total_epochs}` : "–",
      progress.total_steps && `step ${number(progress.step)} of ${number(progress.total_steps)}`,
    ],
    [
      "Loss",
      rough(progress.loss),
      progress.images_per_second && `${rough(progress.images_per_second)} images a second`,
    ],
    [`Validation ${scoreName(metrics)}`, percent(epochScore(metrics?.epochs.at(-1)))],
    ["Training left", duration(progress.eta_seconds)],
    took,
  ];
}

function Controls({ job, reload }) {
  const { id, kind, status, spec, result } = job;
  const ask = (verb) => () => post(`jobs/${id}/${verb}`).then(reload);
  const model = result && !(job.sweep && !result.model) && (result.model ?? (spec.model.startsWith("model_") && spec.model));
  if (spec.comparison) return html`<a class="button" href=${linkTo(spec.comparison)}>See its comparison</a>`;
  if (job.sweep && status === "paused" && job.waiting_for) return null;
  if (!isOver(job)) {
    return html`
      <${Act} kind="danger" does=${() => confirm("Cancel this job?") && ask("cancel")()}>Cancel<//>
      ${
        kind === "train" &&
        html`<${Act} does=${ask(status === "paused" ? "resume" : "pause")}>${status === "paused" ? "Resume" : "Pause"}<//>`
      }
    `;
  }
  return html`
    ${!job.sweep && html`<${Delete} section="jobs" id=${id} question="Delete this job and its metrics? Its model stays." />`}
    ${kind === "train" && !result && html`<${Act} kind="primary" does=${async () => go(linkTo((await post(`jobs/${id}/retry`)).id))}>Retry<//>`}
    ${model && html`<a class="button primary" href=${linkTo(model)}>Try the model</a>`}
  `;
}
