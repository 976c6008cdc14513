// Shows what other lines between good and faulty would give, and makes a model with one.
import { find, get, post } from "../../lib/api.js";
import { counted, number, percent, rough } from "../../lib/format.js";
import { isOver, useLoad } from "../../lib/loading.js";
import { go, linkTo } from "../../lib/routing.js";
import { html, useEffect, useMemo, useState } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { Card, Figures } from "../../parts/frames.js";
import { NumberField, Select } from "../../parts/inputs.js";
import { JobNews } from "../../parts/job-news.js";
import { lineScore } from "../../parts/scores.js";
import { Loaded } from "../../parts/states.js";

const BINS = 60;
const FEWEST_FAULTS = 3; // that a cost can be fitted on
export const GOALS = {
  false_alarm_rate: ["False alarm rate", "The share of good parts to flag, such as 0.01."],
  miss_cost: ["Cost of a miss", "How many false alarms are as bad as one missed fault, such as 50."],
};

export function Line({ model: { id, line } }) {
  const scores = useLoad(() => get(`models/${id}/line`), [id]);
  const goal = line.false_alarm_rate ? `, for a false alarm rate of ${rough(100 * line.false_alarm_rate)}%` : line.miss_cost ? `, for a miss that costs ${rough(line.miss_cost)}` : "";
  return html`<${Card} title="The line" about="This model flags a photo that scores above ${lineScore(line.threshold)}${goal}. Its normal class is “${line.normal_class}”.">
    <${Loaded} from=${scores}>${({ validation }) => html`<${Chooser} ...${{ id, line, ...validation }} />`}<//>
  <//>`;
}

function Chooser({ id, line, good, faulty }) {
  const [threshold, setThreshold] = useState(line.threshold);
  const [jobId, setJobId] = useState();
  const job = useLoad(() => jobId && find(`jobs/${jobId}`), [jobId], { every: (found) => (found && !isOver(found) ? 500 : 0) }).data;
  const made = job?.result?.model;
  useEffect(() => {
    if (made) go(linkTo(made));
  }, [made]);
  const move = async (goal) => setJobId((await post(`models/${id}/line`, goal)).id);
  const isBusy = Boolean(jobId) && job !== null && !(job && isOver(job));
  const isMoved = threshold !== line.threshold;
  const axis = useMemo(() => axisOf(good, faulty, line.threshold), [id]);
  const alarms = good.filter((score) => score > threshold).length;
  const misses = faulty.filter((score) => score <= threshold).length;
  const share = (count, { length }, kind) =>
    length ? [`${number(count)} of ${number(length)}`, `${percent(count / length)} of the ${kind} parts`] : ["Unmeasured", `validation has no ${kind} photo`];
  return html`
    <div class="line-chart">
      <${Histograms} ...${{ good, faulty, axis, threshold }} own=${line.threshold} />
      <input
        type="range"
        aria-label="The line"
        aria-valuetext="${lineScore(threshold)}: ${counted(alarms, "false alarm")}${faulty.length ? `, ${counted(misses, "miss", "misses")}` : ""}"
        ...${axis}
        value=${threshold}
        onInput=${(event) => setThreshold(Number(event.target.value))}
      />
      <div class="row between"><small>${rough(axis.min)} or less</small><small>Scores on validation</small><small>${rough(axis.max)} or more</small></div>
    </div>
    <${Figures}
      of=${[
        ["False alarms on validation", ...share(alarms, good, "good")],
        ["Misses on validation", ...share(misses, faulty, "faulty")],
        ["Line", lineScore(threshold), isMoved ? `this model has ${lineScore(line.threshold)}` : "this model's"],
      ]}
    />
    ${line.test && html`<p class="muted">${testText(line)}</p>`}
    <div class="row">
      <${Act} kind="primary" disabled=${!isMoved || isBusy} does=${() => move({ threshold })}>Make a model with this line<//>
      <button disabled=${!isMoved} onClick=${() => setThreshold(line.threshold)}>Reset</button>
      <span class="muted">It needs no training, and this model stays as it is.</span>
    </div>
    <${ByGoal} canFitCost=${faulty.length >= FEWEST_FAULTS} ...${{ move, isBusy }} />
    ${job && html`<${JobNews} job=${job} name="Moving the line" />`}
  `;
}

/** The slider does not count the test images, because a line that is chosen by them makes their figures too good. */
function testText({ threshold, test: { good, faulty, false_alarms, misses } }) {
  const parts = [good && `flags ${number(false_alarms)} of ${counted(good, "good part")}`, faulty && `misses ${number(misses)} of ${counted(faulty, "fault")}`];
  return `On the test split, this model's own line of ${lineScore(threshold)} ${parts.filter(Boolean).join(" and ")}.`;
}

function ByGoal({ canFitCost, move, isBusy }) {
  const [goal, setGoal] = useState("false_alarm_rate");
  const [values, setValues] = useState({});
  const options = Object.entries(GOALS).map(([name, [label]]) => [name, label]);
  const [label, about] = GOALS[goal];
  return html`<details>
    <summary>Or draw it by a rate or a cost</summary>
    <div class="fields roomy">
      <${Select}
        label="Draw it by"
        about=${!canFitCost && `A cost needs ${FEWEST_FAULTS} faulty validation images.`}
        value=${goal}
        options=${canFitCost ? options : options.slice(0, 1)}
        onChange=${setGoal}
      />
      <${NumberField} key=${goal} name=${goal} placeholder="" ...${{ label, about }} value=${values[goal]} onChange=${(value) => setValues({ ...values, [goal]: value })} />
    </div>
    <div class="row"><${Act} disabled=${values[goal] === undefined || isBusy} does=${() => move({ [goal]: values[goal] })}>Fit the line and make a model<//></div>
  </details>`;
}

/** Returns the slider's range. The choice lies near the good parts, so a few glaring faults must not squeeze those. */
function axisOf(good, faulty, threshold) {
  const ends = (sorted) => (sorted.length ? [sorted[0], sorted.at(-1)] : []);
  const near = [threshold, ...ends(good.length ? good : faulty)];
  const reach = 3 * (Math.max(...near) - Math.min(...near)) || 1;
  const low = Math.max(Math.min(...near, ...ends(faulty)), Math.min(...near) - reach);
  const high = Math.min(Math.max(...near, ...ends(faulty)), Math.max(...near) + reach);
  const margin = 0.05 * (high - low || 1);
  const stepsInOne = 10 ** Math.min(5, Math.max(0, Math.ceil(Math.log10(5 / margin)))); // which gives 100 to 1,000 steps
  return { min: Math.floor((low - margin) * stepsInOne) / stepsInOne, max: Math.ceil((high + margin) * stepsInOne) / stepsInOne, step: 1 / stepsInOne };
}

/** Each kind has its own height, as faults are often few. Those on the wrong side of the line are marked. */
function Histograms({ good, faulty, axis: { min, max }, threshold, own }) {
  const place = (score) => (score - min) / (max - min);
  function row(name, scores, isWrong) {
    const bins = Map.groupBy(scores, (score) => Math.min(BINS - 1, Math.max(0, Math.floor(BINS * place(score)))));
    const most = Math.max(...[...bins.values()].map((bin) => bin.length));
    const bar = (at, count, kind) => count > 0 && html`<rect class=${kind} x=${at + 0.08} width="0.84" height=${3 + (97 * count) / most} />`;
    return html`<small>${name}: ${counted(scores.length, "photo")}</small>
      ${
        scores.length > 0 &&
        html`<svg viewBox="0 0 ${BINS} 100" preserveAspectRatio="none" role="img" aria-label="${name}: from ${lineScore(scores[0])} to ${lineScore(scores.at(-1))}">
          ${[...bins].map(([at, bin]) => [bar(at, bin.length), bar(at, bin.filter(isWrong).length, "wrong")])}
        </svg>`
      }`;
  }
  const mark = (score, kind) => html`<i class=${kind} style=${{ left: `${100 * place(score)}%` }} />`;
  return html`<div class="histograms">
    ${row("Good", good, (score) => score > threshold)}${row("Faulty", faulty, (score) => score <= threshold)}${mark(own, "own")}${mark(threshold)}
  </div>`;
}
