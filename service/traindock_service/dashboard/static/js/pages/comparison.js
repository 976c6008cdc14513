import { get, post } from "../lib/api.js";
import { bytes, percent, rough, times } from "../lib/format.js";
import { isOver, untilOver, useLoad } from "../lib/loading.js";
import { linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { DatasetRef } from "../parts/dataset-ref.js";
import { Bars, Card, Heading, Ref, Status, Table } from "../parts/frames.js";
import { Act, Delete } from "../parts/inputs.js";
import { Loaded, Notice } from "../parts/states.js";

const named = (row) => `${row.number}. ${row.device} · ${row.runtime} ${row.precision}`;

const COLUMNS = [
  [
    "Row",
    (row) => html`<a href=${linkTo(row.job)}>${named(row)}</a><small>${row.device_name}, ${row.worker}</small>`,
    "whole",
  ],
  ["Status", (row) => html`<${Status} of=${row.status} />`],
  ["Step p50", (row) => row.step_ms_p50 && `${rough(row.step_ms_p50)} ms`, "num"],
  ["p95", (row) => row.step_ms_p95 && `${rough(row.step_ms_p95)} ms`, "num"],
  ["Speed", (row) => times(row.speedup), "num"],
  ["Memory", (row) => bytes(row.peak_memory_bytes), "num"],
  ["Final loss", (row) => rough(row.final_loss), "num"],
  ["Top-1", (row) => percent(row.top1), "num"],
];

export function Comparison({ id }) {
  const loaded = useLoad(() => get(`comparisons/${id}`), [id], { every: untilOver });
  return html`<${Loaded} from=${loaded}>
    ${({ rows, fastest, ...comparison }) => html`
      <${Heading} title="Devices compared" status=${comparison.status} about=${html`<${Ref} id=${comparison.model} /> on <${DatasetRef} id=${comparison.dataset} />`}>
        ${
          isOver(comparison)
            ? html`<${Delete} section="comparisons" id=${id} then="devices" question="Delete this comparison and its jobs?" />`
            : html`<${Act} kind="danger" does=${() => post(`comparisons/${id}/cancel`).then(loaded.reload)}>Cancel<//>`
        }
        <a class="button" href="v1/comparisons/${id}/table?format=csv" download="${id}.csv">Download CSV</a>
      <//>
      ${rows.map(remarks)}
      <${Card} title="Images a second" about="In the median training step. Longer is faster.">
        <${Bars} of=${rows.map((row) => ({ name: named(row), value: row.images_per_second ?? 0, text: rough(row.images_per_second), muted: row.number !== fastest }))} />
      <//>
      <${Card}><${Table} label="Rows" rows=${rows} columns=${COLUMNS} /><//>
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
