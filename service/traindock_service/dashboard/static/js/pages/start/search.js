import { post } from "../../lib/api.js";
import { useForm } from "../../lib/drafts.js";
import { refusal } from "../../lib/refusals.js";
import { go, linkTo } from "../../lib/routing.js";
import { html } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { NumberField, TextField, toNumber } from "../../parts/inputs.js";

const SEARCHED = {
  learning_rate: ["Learning rates to try", "0.001, 0.003, 0.01"],
  epochs: ["Epochs to try", "3..8"],
  weight_decay: ["Weight decays to try", "0.001..0.1"],
};
const LOGARITHMIC_FROM = 10; // times the low end, as on the command line

/** Reads a list, or a range as LOW..HIGH. */
function parse(name, text) {
  const isRange = text.includes("..");
  const values = text.split(isRange ? ".." : ",").map((part) => toNumber(part.trim()));
  // "0,001" may be one number with a decimal comma.
  if (values.some((one) => typeof one === "string") || (isRange && values.length > 2) || /(^|[^.\d])0,\d/.test(text))
    throw refusal(`search.${name}`, `“${text}” is neither a list, such as 0.001, 0.01, nor a range, such as 3..8.`);
  const [low, high] = values;
  return isRange ? { low, high, log: low > 0 && high >= LOGARITHMIC_FROM * low } : values;
}

/** Starts a sweep in which every trial has the job's `options`. */
export function Search({ options }) {
  const [{ trials, ...texts }, field] = useForm(`search ${options.dataset}`);
  async function start() {
    const search = Object.entries(texts).map(([name, text]) => [name, parse(name, text)]);
    go(linkTo((await post("sweeps", { ...options, trials, search: search.length ? Object.fromEntries(search) : undefined })).id));
  }
  return html`<details class="card">
    <summary>Or search for better options, in a sweep</summary>
    <div class="stack">
      <p class="muted">A sweep trains several jobs, and keeps the model that is best on validation. Leave these empty to search around the defaults. The options above hold for every trial.</p>
      <div class="fields roomy">
        <${NumberField} label="Trials" about="12, or every combination of your lists." ...${field("trials")} />
        ${Object.entries(SEARCHED).map(([name, [label, example]]) => html`<${TextField} label=${label} about="Such as ${example}" ...${field(name)} name="search.${name}" />`)}
      </div>
      <div class="row end"><${Act} does=${start}>Start a sweep<//></div>
    </div>
  </details>`;
}
