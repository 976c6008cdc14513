import { moment } from "../lib/format.js";
import { isOver, usePage } from "../lib/loading.js";
import { linkTo } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Card, Heading, Status, Table } from "../parts/frames.js";
import { idTail, Ref } from "../parts/refs.js";
import { ValidationScore } from "../parts/scores.js";
import { Empty, Paged } from "../parts/states.js";

export const bestTrial = ({ trials, best }) => trials.find((trial) => trial.job === best?.job);

const COLUMNS = [
  ["Sweep", (one) => html`<a href=${linkTo(one.id)}>Sweep of ${one.spec.model}</a><small class="id">${idTail(one.id)}</small>`],
  ["Dataset", (one) => html`<${Ref} id=${one.spec.dataset} />`],
  ["Status", (one) => html`<${Status} of=${one.status} />`],
  ["Trials", (one) => `${one.trials.length} of ${one.total_trials}`, "num"],
  ["Best", (one) => html`<${ValidationScore} of=${bestTrial(one)} />`, "num"],
  ["Created", (one) => moment(one.created_at), "num"],
];

export function Sweeps() {
  const page = usePage("sweeps", {}, { every: ({ data }) => (data.every(isOver) ? 10_000 : 2000) });
  const empty = html`<${Empty} title="No sweeps yet"><a href="#/">Choose a dataset</a>, and open “Or search for better options” below the Train button.<//>`;
  return html`
    <${Heading} title="Sweeps" about="A sweep trains several jobs with different options, and keeps the model that is best on validation.">
      <a class="button primary" href="#/">New sweep</a>
    <//>
    <${Card}><${Paged} from=${page} empty=${empty}>${(rows) => html`<${Table} stacks label="Sweeps" rows=${rows} columns=${COLUMNS} />`}<//><//>
  `;
}
