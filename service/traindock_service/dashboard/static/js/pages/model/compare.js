import { listAll, post } from "../../lib/api.js";
import { useForm } from "../../lib/drafts.js";
import { useLoad } from "../../lib/loading.js";
import { go, linkTo } from "../../lib/routing.js";
import { html } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { useDatasetChoice } from "../../parts/dataset-choice.js";
import { Card } from "../../parts/frames.js";
import { Select } from "../../parts/inputs.js";
import { modelOption } from "../../parts/refs.js";

export function Compare({ model }) {
  const [{ against }, field] = useForm(`compare ${model.id}`);
  const others = useLoad(() => listAll("models"), [model.id]).data?.filter((one) => one.id !== model.id) ?? [];
  const [dataset, choice] = useDatasetChoice("Score both on", model, field("dataset"));
  const compare = async () => go(linkTo((await post(`models/${model.id}/evaluate`, { against, dataset })).id));
  return html`<${Card} title="Compare with another model" about="Both are scored on the same images, which neither trained on.">
    ${
      others.length
        ? html`<${Select} label="The other model" options=${[["", "Choose…"], ...others.map(modelOption)]} ...${field("against")} />
            ${choice}
            <div class="row"><${Act} disabled=${!dataset || !others.some((one) => one.id === against)} does=${compare}>Compare<//></div>`
        : html`<p class="muted">There is no other model yet.</p>`
    }
  <//>`;
}
