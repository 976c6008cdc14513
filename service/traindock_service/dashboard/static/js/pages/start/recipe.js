import { list, post, session } from "../../lib/api.js";
import { bytes, counted, duration, words } from "../../lib/format.js";
import { useLoad } from "../../lib/loading.js";
import { go, linkTo } from "../../lib/routing.js";
import { html, useState } from "../../lib/view.js";
import { Card } from "../../parts/frames.js";
import { Act, Choices, NumberField } from "../../parts/inputs.js";
import { Snippets } from "../../parts/snippets.js";
import { Loaded, Notice } from "../../parts/states.js";

const PRESETS = {
  fast: "A first model, soon.",
  balanced: "Good for most sets of photos.",
  accurate: "More time, for fewer mistakes.",
};
const NUMBERS = {
  epochs: "Epochs",
  image_size: "Image size (px)",
  learning_rate: "Learning rate",
  time_budget_seconds: "Time budget (s)",
};

const stated = (options) => Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
const quote = async (options) => (await post("estimates", options)).data;
const time = (quote) => quote && `≈ ${duration(Math.max(10, Math.round(quote.seconds / 5) * 5))}`;

/** For each value of one option, its quotes with the others as they are. One that is refused has the error. */
function useQuotes(options, name, values) {
  const others = { ...options, [name]: undefined };
  const each = (value) => quote({ ...others, [name]: value }).catch((error) => error);
  return useLoad(() => Promise.all(values.map(each)), [others, values]).data ?? [];
}

export function Recipe({ dataset }) {
  const [choices, setChoices] = useState({});
  const options = stated({ dataset, ...choices });
  const setter = (name) => (value) => setChoices({ ...choices, [name]: value });
  const backbones = useLoad(async () => (await list("backbones")).filter((one) => one.weights), []);
  const workers = useLoad(() => quote({ ...options, device: undefined }), [{ ...options, device: undefined }], {
    every: () => 5000,
  });
  const presets = useQuotes(options, "preset", Object.keys(PRESETS));
  const models = useQuotes(options, "model", [undefined, ...(backbones.data ?? []).map((one) => one.name)]);
  // What is wrong with the options as they stand is said once, and not on every tile.
  const tile = (quotes, about) => ({
    about: quotes?.message && quotes.message !== workers.error?.message ? quotes.message : about,
    aside: time(quotes?.[0]),
  });
  const chosen = workers.data?.find((one) => !options.device || options.device === `worker:${one.worker}`);
  return html`
    <${Card} title="2. Model">
      <${Choices}
        label="Preset"
        value=${options.preset ?? "balanced"}
        onChange=${setter("preset")}
        options=${Object.entries(PRESETS).map(([value, about], at) => ({ value, name: words(value), ...tile(presets[at], about) }))}
      />
      <${Loaded} from=${backbones}>
        ${(found) => html`<${Choices}
          label="Backbone"
          value=${options.model}
          onChange=${setter("model")}
          options=${[
            {
              name: "Automatic",
              ...tile(models[0], `The preset's choice${models[0]?.[0] ? `: ${models[0][0].model}` : ""}.`),
            },
            ...found.map((one, at) => ({ value: one.name, name: one.name, ...tile(models[at + 1], one.description) })),
          ]}
        />`}
      <//>
      <details>
        <summary>More options</summary>
        <div class="fields">
          ${Object.entries(NUMBERS).map(([name, label]) => html`<${NumberField} label=${label} value=${options[name]} onChange=${setter(name)} />`)}
        </div>
      </details>
    <//>
    <${Card} title="3. Device">
      <${Loaded} from=${workers}>${(quotes) => html`<${Workers} quotes=${quotes} value=${options.device} onChange=${setter("device")} />`}<//>
      ${session.read_only && html`<${Notice} tone="warn">This key is read-only, so it cannot train.<//>`}
      <div class="row between">
        <p class="muted">${chosen && summary(chosen)}</p>
        <${Act} kind="primary large" does=${async () => go(linkTo((await post("jobs", options)).id))}>Train<//>
      </div>
    <//>
    <${Snippets} options=${options} />
  `;
}

const trained = (plan) => ({ head: "the head", top: "the last stage" })[plan.strategy.value] ?? "every layer";

function Workers({ quotes, value, onChange }) {
  if (!quotes.length)
    return html`<${Notice} tone="warn">No worker that can run this is online. The job will wait for one.<//>`;
  const about = (one) =>
    [
      one.worker,
      `${bytes(one.memory_bytes)} of memory`,
      one.queue_seconds > 0 && `starts in ${duration(one.queue_seconds)}`,
    ]
      .filter(Boolean)
      .join(" · ");
  const options = [
    { name: "Automatic", about: "The fastest worker that is free.", aside: time(quotes[0]) },
    ...quotes.map((one) => ({
      value: `worker:${one.worker}`,
      name: `${one.device} · ${one.device_name}`,
      about: about(one),
      aside: time(one),
    })),
  ];
  return html`<${Choices} label="Worker" ...${{ value, options, onChange }} />`;
}

function summary({ plan, model }) {
  if (plan.candidate) return `Trains the default model and ${model}, and keeps the best.`;
  return `Trains ${trained(plan)} of ${model} for ${counted(plan.epochs.value, "epoch")} at ${plan.image_size.value} px.`;
}
