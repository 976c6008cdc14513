import { useDraft } from "../lib/drafts.js";
import { moment, words } from "../lib/format.js";
import { isOver } from "../lib/loading.js";
import { go, link, linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Heading, Status, Table } from "../parts/frames.js";
import { Select, TextField } from "../parts/inputs.js";
import { Listing } from "../parts/listing.js";
import { idTail, Ref } from "../parts/refs.js";
import { Score } from "../parts/scores.js";
import { Empty } from "../parts/states.js";
import { JobTitle, outcome, shareDone, takesSteps, timeRun } from "./job/naming.js";
import { MOST_OVERLAID } from "./overlay.js";

const FILTERS = {
  status: ["queued", "running", "paused", "succeeded", "failed", "cancelled"],
  kind: ["train", "comparison", "optimize", "profile", "evaluate", "ship", "export", "import", "review", "promote", "label", "line", "inbox"],
};

export function Jobs({ query }) {
  const [chosen, setChosen] = useDraft("overlaid", []);
  function overlay() {
    go(link("overlay", { id: chosen }));
    setChosen([]);
  }
  return html`
    <${Heading} title="Jobs" about="Tick two or more to see their curves on one chart.">
      ${chosen.length > 0 && html`<button onClick=${() => setChosen([])}>Untick all</button>`}
      <button disabled=${chosen.length < 2} onClick=${overlay}>Overlay${chosen.length > 1 && ` ${chosen.length}`}</button>
      <a class="button primary" href="#/start">New job</a>
    <//>
    <${Listing}
      path="jobs"
      query=${query}
      filters=${[...Object.keys(FILTERS), "metadata", "dataset"]}
      fields=${filterFields}
      every=${({ data }) => (data.every(isOver) ? 5000 : 1500)}
      empty=${html`<${Empty} title="No jobs yet"><a href="#/start">Train your first model</a><//>`}
    >
      ${(rows) => html`<${Rows} ...${{ rows, chosen, setChosen }} />`}
    <//>
  `;
}

const filterFields = (field) => html`
  ${Object.entries(FILTERS).map(
    ([name, values]) => html`<${Select} label=${words(name)} options=${[["", "Any"], ...values.map((one) => [one, words(one)])]} ...${field(name)} />`,
  )}
  <${TextField} label="Metadata" placeholder="key=value" ...${field("metadata")} />
`;

function Rows({ rows, chosen, setChosen }) {
  const tick = ({ id, ...job }) =>
    takesSteps(job) &&
    html`<input
      type="checkbox"
      aria-label="Overlay ${id}"
      checked=${chosen.includes(id)}
      disabled=${!chosen.includes(id) && chosen.length === MOST_OVERLAID}
      onChange=${(event) => setChosen(event.target.checked ? [...chosen, id] : chosen.filter((other) => other !== id))}
    />`;
  const columns = [
    [html`<span class="unseen">Overlay</span>`, tick, "tick"],
    [
      "Job",
      (job) => html`<a href=${linkTo(job.id)}><${JobTitle} job=${job} /></a><small class="id">${idTail(job.id)}${job.sweep && " · a sweep's trial"}</small><small class="narrow"><${Ref} id=${job.spec.inbox ?? job.spec.dataset} /></small>`,
    ],
    ["Images", ({ spec }) => html`<${Ref} id=${spec.inbox ?? spec.dataset} />`, "wide"],
    [
      "Status",
      (job) =>
        html`<${Status} of=${outcome(job)} />${job.status === "running" && html`<progress aria-label="Progress" value=${shareDone(job)} />`}`,
    ],
    ["Score", (job) => html`<${Score} of=${job.result} />`, "num"],
    ["Time", timeRun, "num wide"],
    ["Created", (job) => moment(job.created_at), "num wide"],
  ];
  return html`<${Table} label="Jobs" ...${{ rows, columns }} />`;
}
