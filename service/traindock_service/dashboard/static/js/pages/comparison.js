import { get, post } from "../lib/api.js";
import { bytes, rough, times } from "../lib/format.js";
import { isOver, untilOver, useLoad } from "../lib/loading.js";
import { go, linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Act, Delete } from "../parts/actions.js";
import { Bars, Card, Heading, Status, Table } from "../parts/frames.js";
import { Ref } from "../parts/refs.js";
import { Score } from "../parts/scores.js";
import { Found, Notice } from "../parts/states.js";

const named = (row) => `${row.number}. ${row.device} · ${row.runtime} ${row.precision}`;

/** A ratio is shown only between two rows that computed the right thing, undisturbed. */
function speed(row, baseline) {
  if (row.loss_departs) return html`–<small>its result is wrong</small>`;
  if (row.speedup && (row.busy_cores || baseline?.busy_cores))
    return html`<span class="caution">Not reliable</span><small>${row.busy_cores ? "measured" : `row ${baseline.number} was measured`} on a busy host</small>`;
  return times(row.speedup);
}

const bar = (row, fastest) => ({
  name: named(row),
  value: row.loss_departs ? 0 : (row.images_per_second ?? 0),
  text: row.loss_departs ? "loss departs" : `${rough(row.images_per_second)}${row.busy_cores ? ", busy host" : ""}`,
  muted: row.number !== fastest,
});

const columns = (baseline) => [
  [
    "Row",
    (row) => html`<a href=${linkTo(row.job)}>${named(row)}</a><small>${row.device_name}, ${row.worker}</small>`,
    "whole",
  ],
  ["Status", (row) => html`<${Status} of=${row.loss_departs ? "loss_departs" : row.status} />`],
  ["Step p50", (row) => row.step_ms_p50 && `${rough(row.step_ms_p50)} ms`, "num"],
  ["p95", (row) => row.step_ms_p95 && `${rough(row.step_ms_p95)} ms`, "num"],
  ["Speed", (row) => speed(row, baseline), "num"],
  ["Memory", (row) => bytes(row.peak_memory_bytes), "num"],
  ["Final loss", (row) => rough(row.final_loss), "num"],
  ["Score", (row) => html`<${Score} of=${row} />`, "num"],
];

export function Comparison({ id }) {
  const loaded = useLoad(() => get(`comparisons/${id}`), [id], { every: untilOver });
  return html`<${Found} noun="comparison" section="devices" from=${loaded}>
    ${({ rows, fastest, ...comparison }) => html`
      <${Heading} title="Devices compared" status=${comparison.status} about=${html`<${Ref} id=${comparison.model} /> on <${Ref} id=${comparison.dataset} />`}>
        ${
          isOver(comparison)
            ? html`<${Delete} section="comparisons" id=${id} then="devices" question="Delete this comparison and its jobs?" />`
            : html`<${Act} kind="danger" does=${() => post(`comparisons/${id}/cancel`).then(loaded.reload)}>Cancel<//>`
        }
        ${isOver(comparison) && html`<${Act} does=${async () => go(linkTo((await post(`comparisons/${id}/repeat`)).id))}>Measure again<//>`}
        <a class="button" href="v1/comparisons/${id}/table?format=csv" download="${id}.csv">Download CSV</a>
      <//>
      ${rows.map(remarks)}
      <${Card} title="Images a second" about="In the median training step. Longer is faster.">
        <${Bars} of=${rows.map((row) => bar(row, comparison.disturbed ? null : fastest))} />
      <//>
      <${Card}><${Table} stacks label="Rows" rows=${rows} columns=${columns(rows.find((row) => row.number === comparison.baseline))} /><//>
    `}
  <//>`;
}

const remarks = (row) =>
  [
    row.error?.message,
    row.departure,
    row.busy_cores && `Other work kept ${rough(row.busy_cores)} of its host's cores busy.`,
    row.cpu_fallbacks.length > 0 && `It left ${row.cpu_fallbacks.join(", ")} to the CPU.`,
  ].map((text) => text && html`<${Notice} tone="warn">Row ${row.number}: ${text}<//>`);
