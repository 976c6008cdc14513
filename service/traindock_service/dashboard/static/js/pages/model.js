import { get } from "../lib/api.js";
import { bytes, number, percent } from "../lib/format.js";
import { useLoad } from "../lib/loading.js";
import { html } from "../lib/view.js";
import { Downloads } from "../parts/downloads.js";
import { Figures, Heading, Ref } from "../parts/frames.js";
import { Delete } from "../parts/inputs.js";
import { Loaded } from "../parts/states.js";
import { Predict } from "./model/predict.js";
import { Variants } from "./model/variants.js";
import { modelName } from "./models.js";

export function Model({ id }) {
  const loaded = useLoad(() => get(`models/${id}`), [id]);
  return html`<${Loaded} from=${loaded}>
    ${(model) => html`
      <${Heading} title=${model.origin === "optimized" ? `${modelName(model)}, ${model.precision.toUpperCase()}` : modelName(model)} about=${html`<span class="id">${id}</span> · ${model.origin} by <${Ref} id=${model.job} />`}>
        <${Delete} section="models" id=${id} question="Delete this model and its files? That cannot be undone." />
      <//>
      <${Figures}
        of=${[
          [
            model.multi_label ? "Mean average precision" : "Top-1 accuracy",
            percent(model.mean_average_precision ?? model.top1),
            model.split && `on the ${model.split} split`,
          ],
          ["Classes", number(model.classes.length)],
          ["Backbone", model.backbone ?? "–", `${model.image_size} px`],
          ["Size", bytes(model.size), `${model.precision.toUpperCase()}, on ${model.engine}`],
        ]}
      />
      <${Predict} id=${id} />
      <${Variants} model=${model} />
      <${Downloads} path="models/${id}" />
    `}
  <//>`;
}
