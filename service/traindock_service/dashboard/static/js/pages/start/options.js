// The training options beyond the preset and the backbone. They include all that advice and warnings name.
import { html, useState } from "../../lib/view.js";
import { NumberField, Select, TextField } from "../../parts/inputs.js";

const NUMBERS = {
  epochs: "Epochs",
  image_size: "Image size (px)",
  learning_rate: "Learning rate",
  batch_size: "Batch size",
  time_budget_seconds: "Time budget (s)",
  device_count: "Device count",
};
const CHOICES = {
  strategy: ["Strategy", { head: "head: the last layer", top: "top: the last stage", full: "full: every layer" }],
  class_weighting: ["Class weighting", { none: "none", balanced: "balanced: each class counts alike" }],
  augmentation: ["Augmentation", { none: "none", flip: "flip", crop: "crop", crop_flip: "crop and flip" }],
  precision: ["Precision", { fp32: "fp32", bf16: "bf16", fp16: "fp16" }],
};

/** `field` is from `useForm`. */
export function MoreOptions({ field }) {
  const names = [...Object.keys({ ...NUMBERS, ...CHOICES }), "endpoint"];
  const [isOpen] = useState(names.some((name) => field(name).value !== undefined));
  return html`<details open=${isOpen}>
    <summary>More options</summary>
    <div class="fields roomy">
      ${Object.entries(NUMBERS).map(([name, label]) => html`<${NumberField} label=${label} ...${field(name)} />`)}
      ${Object.entries(CHOICES).map(
        ([name, [label, values]]) => html`<${Select} label=${label} options=${[["", "Automatic"], ...Object.entries(values)]} ...${field(name)} />`,
      )}
      <${TextField} label="Endpoint" placeholder="None" about="Serve the model under this name, if it is better than the one there." ...${field("endpoint")} />
    </div>
  </details>`;
}
