import { get, post } from "../lib/api.js";
import { number, rough } from "../lib/format.js";
import { isOver, untilOver, useLoad } from "../lib/loading.js";
import { useRecord } from "../lib/records.js";
import { link, linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Act, Delete } from "../parts/actions.js";
import { Card, Figures, Heading, Status, Table } from "../parts/frames.js";
import { OverviewLink } from "../parts/overview-link.js";
import { Ref } from "../parts/refs.js";
import { scoreFigure, ValidationScore } from "../parts/scores.js";
import { Empty, Found, Notice } from "../parts/states.js";
import { outcome } from "./job/naming.js";
import { MOST_OVERLAID } from "./overlay.js";
import { bestTrial } from "./sweeps.js";

const scoreOf = (trial) => trial.validation_score?.value;
const shown = (value) => (typeof value === "number" ? rough(value) : String(value ?? "automatic"));

export function Sweep({ id }) {
  const loaded = useLoad(() => get(`sweeps/${id}`), [id], { every: untilOver });
  return html`<${Found} noun="sweep" from=${loaded}>${(sweep) => html`<${Page} sweep=${sweep} reload=${loaded.reload} />`}<//>`;
}

function Page({ sweep, reload }) {
  const { id, spec, trials, total_trials } = sweep;
  const best = bestTrial(sweep);
  const model = useRecord(sweep.best?.model);
  const ended = trials.filter((trial) => isOver(trial) || scoreOf(trial) != null).length;
  const cancel = () => confirm("Cancel this sweep and its unfinished trials?") && post(`sweeps/${id}/cancel`).then(reload);
  const leaders = trials.toSorted((a, b) => (scoreOf(b) ?? 0) - (scoreOf(a) ?? 0)).slice(0, MOST_OVERLAID);
  const overlay = html`<a class="button" href=${link("overlay", { id: leaders.map((trial) => trial.job) })}>Overlay ${leaders.length < trials.length ? `the best ${leaders.length}` : "them"}</a>`;
  return html`
    <${Heading} title="Sweep of ${(spec.try_candidates && best?.model) || spec.model}" status=${sweep.status} about=${html`<span class="id">${id}</span> · on <${Ref} id=${spec.dataset} />`}>
      <${OverviewLink} of=${spec.dataset} />
      ${model === null && html`<span class="muted">Its model is <${Ref} id=${sweep.best.model} /></span>`}
      ${
        isOver(sweep)
          ? html`<${Delete} section="sweeps" id=${id} question="Delete this sweep and its trials? Its model stays." />`
          : html`<${Act} kind="danger" does=${cancel}>Cancel<//>`
      }
      ${model && html`<a class="button primary" href=${linkTo(model.id)}>Try the model</a>`}
    <//>
    <${Notice} error=${sweep.error} />
    ${!isOver(sweep) && html`<progress aria-label="Trials" value=${ended} max=${total_trials} />`}
    <${Figures}
      of=${[
        ["Trials ended", `${ended} of ${total_trials}`, `${number(trials.filter((trial) => trial.pruned).length)} stopped early`],
        scoreFigure(best?.validation_score, "Best validation"),
        model?.score?.split === "test" && scoreFigure(model.score),
      ]}
    />
    <${Card} title="Trials" about="Only the best is scored on the test split. With few validation images, a small lead is mostly luck." tools=${trials.length > 1 && overlay}>
      ${trials.length ? html`<${Trials} ...${{ trials, best }} asked=${spec.model} isDecided=${sweep.status === "succeeded"} />` : html`<${Empty} title="No trial has started" />`}
    <//>
  `;
}

function Trials({ trials, best, asked, isDecided }) {
  const searched = new Set(trials.flatMap((trial) => Object.keys(trial.options)));
  const columns = [
    ["Trial", (trial) => html`<a href=${linkTo(trial.job)}>Trial ${trial.number}</a>${trial === best && html`<small>${isDecided ? "best" : "best so far"}</small>`}`, "whole"],
    ["Status", (trial) => html`<${Status} of=${outcome(trial)} /><small>${trial.error?.message}</small>`],
    ...(trials.some((trial) => trial.model !== asked) && !searched.has("model") ? [["model", (trial) => trial.model]] : []),
    ...[...searched].map((name) => [name, (trial) => shown(trial.options[name]), "num"]),
    ["Epochs run", (trial) => number(trial.epochs), "num"],
    ["Score", (trial) => html`<${ValidationScore} of=${trial} />`, "num"],
  ];
  return html`<${Table} stacks label="Trials" rows=${trials} columns=${columns} />`;
}
