import { get } from "../../lib/api.js";
import { duration, number, percent, words } from "../../lib/format.js";
import { useLoad } from "../../lib/loading.js";
import { html } from "../../lib/view.js";
import { Bars, Card, Table } from "../../parts/frames.js";
import { Loaded, Notice, prose } from "../../parts/states.js";
import { timeRun } from "./naming.js";

export const Diagnosis = ({ of }) => html`<${Card}
  title="Where the time went"
  about="While computing, it reached ${percent(of.share_of_peak, 0)} of the device's measured peak."
>
  <${Bars} of=${of.parts.filter((part) => part.share >= 0.005).map((part) => ({ name: words(part.name), value: part.seconds, text: duration(part.seconds) }))} />
  <${Notice} tone="info">${prose(of.advice.message)}<//>
<//>`;

const shown = (value) => ({ true: "yes", false: "no" })[value] ?? String(value);

export const Plan = ({ of }) => html`<${Card} title="Plan" about="What each option became, and why.">
  <${Table}
    label="Plan"
    rows=${Object.entries(of)}
    columns=${[
      ["Option", ([name, { reason }]) => html`<code>${name}</code><small class="narrow">${reason}</small>`],
      ["Value", ([, { value }]) => html`<strong>${shown(value)}</strong>`, "whole"],
      ["Why", ([, { reason }]) => reason, "wide muted"],
    ]}
  />
<//>`;

export const Attempts = ({ of }) => html`<${Card} title="Attempts">
  <${Table}
    label="Attempts"
    rows=${of}
    columns=${[
      ["", (one) => one.number, "tick"],
      ["Worker", (one) => html`${one.worker}${one.error && html`<small>${one.error.message}</small>`}`],
      ["From step", (one) => number(one.first_step), "num"],
      ["Time", (one) => timeRun({ attempts: [one] }), "num"],
    ]}
  />
<//>`;

export function Logs({ job: { id, status } }) {
  const logs = useLoad(() => get(`jobs/${id}/logs`), [id], {
    every: () => (status === "running" ? 3000 : 0),
    refresh: status,
  });
  return html`<${Card} title="Logs">
    <${Loaded} from=${logs}>
      ${({ lines }) => (lines.length ? html`<pre class="short" tabindex="0">${lines.join("\n")}</pre>` : html`<p class="muted">It has printed nothing.</p>`)}
    <//>
  <//>`;
}
