// What a model that gives verdicts caught and missed.
import { find, post } from "../../lib/api.js";
import { useLoad } from "../../lib/loading.js";
import { useRecord } from "../../lib/records.js";
import { go, linkTo } from "../../lib/routing.js";
import { html } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { Card } from "../../parts/frames.js";
import { Loaded } from "../../parts/states.js";
import { taskOf } from "../../tasks/index.js";

/** Only its own training job has them. Those of a parent are at another line, or in another precision. */
export function Verdicts({ model }) {
  const { id, job, dataset } = model;
  const metrics = useLoad(() => find(`jobs/${job}/metrics`), [job]);
  const canEvaluate = useRecord(dataset);
  const evaluate = async () => go(linkTo((await post(`models/${id}/evaluate`, {})).id));
  return html`<${Loaded} from=${metrics}>
    ${(found) =>
      found?.evaluation
        ? html`<${taskOf(model).Report} dataset=${dataset} evaluation=${found.evaluation} faults=${found.faults} />`
        : canEvaluate &&
          html`<${Card} title="Worst misses and false alarms" about="A job scores this model on its dataset, and shows them." tools=${html`<div class="row"><${Act} does=${evaluate}>Find them<//></div>`} />`}
  <//>`;
}
