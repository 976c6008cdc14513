import { moment } from "../lib/format.js";
import { isOver } from "../lib/loading.js";
import { linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Heading, Status, Table } from "../parts/frames.js";
import { Listing } from "../parts/listing.js";
import { idTail, Ref } from "../parts/refs.js";
import { ValidationScore } from "../parts/scores.js";
import { Empty } from "../parts/states.js";

export const bestTrial = ({ trials, best }) => trials.find((trial) => trial.job === best?.job);

const COLUMNS = [
  ["Sweep", (one) => html`<a href=${linkTo(one.id)}>Sweep of ${one.spec.model}</a><small class="id">${idTail(one.id)}</small>`],
  ["Dataset", (one) => html`<${Ref} id=${one.spec.dataset} />`],
  ["Status", (one) => html`<${Status} of=${one.status} />`],
  ["Trials", (one) => `${one.trials.length} of ${one.total_trials}`, "num"],
  ["Best", (one) => html`<${ValidationScore} of=${bestTrial(one)} />`, "num"],
  ["Created", (one) => moment(one.created_at), "num"],
];

export function Sweeps({ query }) {
  const empty = html`<${Empty} title="No sweeps yet"><a href="#/start">Choose a dataset</a>, and open “Or search for better options” below the Train button.<//>`;
  return html`
    <${Heading} title="Sweeps" about="A sweep trains several jobs with different options, and keeps the model that is best on validation.">
      <a class="button primary" href="#/start">New sweep</a>
    <//>
    <${Listing} path="sweeps" every=${({ data }) => (data.every(isOver) ? 10_000 : 2000)} ...${{ query, empty }}>${(rows) => html`<${Table} stacks label="Sweeps" rows=${rows} columns=${COLUMNS} />`}<//>
  `;
}
