import { ask, list, post, session } from "../../lib/api.js";
import { useForm } from "../../lib/drafts.js";
import { bytes, counted, duration, words } from "../../lib/format.js";
import { useLoad, useSettled } from "../../lib/loading.js";
import { inWords } from "../../lib/refusals.js";
import { go, linkTo } from "../../lib/routing.js";
import { html } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { Card } from "../../parts/frames.js";
import { Choices } from "../../parts/inputs.js";
import { Snippets, trainingSnippets } from "../../parts/snippets.js";
import { Loaded, Notice } from "../../parts/states.js";
import { hasBoxes, hasVerdicts } from "../../tasks/index.js";
import { MoreOptions } from "./options.js";
import { planWords } from "./plan-words.js";
import { Search } from "./search.js";

const PRESETS = {
  fast: "A first model, soon.",
  balanced: "Good for most sets of photos.",
  accurate: "More time, for fewer mistakes.",
  small: "Under 6 MB, for phones and small boards.",
};
const { small: _, ...PRESETS_OF_A_DETECTOR } = PRESETS;
const PRESETS_WITHOUT_STEPS = { fast: "A first model, soon.", balanced: "Good for most parts." };

const quote = async (options) => (await ask("estimates", options)).data;
const time = (quote) => quote && `≈ ${duration(Math.max(10, Math.round(quote.seconds / 5) * 5))}`;

/** For each value of one option, its quotes with the others as they are. One that is refused has the error. */
function useQuotes(options, name, values) {
  const others = { ...options, [name]: undefined };
  const each = (value) => quote({ ...others, [name]: value }).catch((error) => (error.mayPass ? Promise.reject(error) : error));
  return useLoad(() => Promise.all(values.map(each)), [others, values]).data ?? [];
}

export function Recipe({ dataset }) {
  const [choices, field] = useForm(`recipe ${dataset.id}`);
  const offered = hasVerdicts(dataset) ? PRESETS_WITHOUT_STEPS : hasBoxes(dataset) ? PRESETS_OF_A_DETECTOR : PRESETS;
  const count = choices.device_count > 1 ? choices.device_count : 1;
  // A worker is one device, so a job on several cannot name one.
  const options = { dataset: dataset.id, ...choices, device: count > 1 ? undefined : choices.device };
  const quoted = useSettled(options);
  const backbones = useLoad(async () => (await list("backbones")).filter((one) => one.weights), []);
  const workers = useLoad(() => quote({ ...quoted, device: undefined }), [{ ...quoted, device: undefined }], {
    every: () => 5000,
  });
  const presets = useQuotes(quoted, "preset", Object.keys(offered));
  const models = useQuotes(quoted, "model", [undefined, ...(backbones.data ?? []).map((one) => one.name)]);
  // What is wrong with the options as they stand is said once, and not on every tile.
  const tile = (quotes, about) => ({
    about: quotes?.message && quotes.message !== workers.error?.message ? inWords(quotes) : about,
    aside: time(quotes?.[0]),
  });
  const chosen = workers.data?.find((one) => !options.device || options.device === `worker:${one.worker}`);
  return html`
    <${Card} title="2. Model">
      <${Choices}
        label="Preset"
        value=${options.preset ?? "balanced"}
        onChange=${field("preset").onChange}
        options=${Object.entries(offered).map(([value, about], at) => ({ value, name: words(value), ...tile(presets[at], about) }))}
      />
      <${Loaded} from=${backbones}>
        ${(found) => html`<${Choices}
          label="Backbone"
          value=${options.model}
          onChange=${field("model").onChange}
          options=${[
            {
              name: "Automatic",
              ...tile(models[0], `The preset's choice${models[0]?.[0] ? `: ${models[0][0].model}` : ""}.`),
            },
            ...found.map((one, at) => ({ value: one.name, name: one.name, ...tile(models[at + 1], one.description + (models[at + 1]?.[0] ? planWords(models[at + 1][0]) : "")) })),
          ]}
        />`}
      <//>
      <${MoreOptions} ...${{ dataset, field }} />
    <//>
    <${Card} title="3. Device">
      <${Loaded} from=${workers}>${(quotes) => html`<${Workers} quotes=${quotes} count=${count} value=${options.device} onChange=${field("device").onChange} />`}<//>
      ${chosen?.advice && html`<${Notice} tone="warn">${chosen.advice}<//>`}
      ${session.read_only && html`<${Notice} tone="warn">This key is read-only, so it cannot train.<//>`}
      <div class="row between">
        <p class="muted">${chosen && summary(chosen)}</p>
        <${Act} kind="primary large" does=${async () => go(linkTo((await post("jobs", options)).id))}>Train<//>
      </div>
    <//>
    ${!hasVerdicts(dataset) && html`<${Search} options=${options} />`}
    <${Snippets} title="The same from code" of=${trainingSnippets(options)} />
  `;
}

const trained = (plan) => ({ head: "the head", top: "the last stage" })[plan.strategy.value] ?? "every layer";

function Workers({ quotes, count, value, onChange }) {
  if (value && !quotes.some((one) => value === `worker:${one.worker}`)) {
    return html`<${Notice} tone="warn">The worker that you chose is offline, or cannot run this. <button onClick=${() => onChange(undefined)}>Use any worker</button><//>`;
  }
  if (count > 1) {
    if (!quotes.length)
      return html`<${Notice} tone="warn">Fewer than ${count} workers that can run this together are online. The job will wait for them.<//>`;
    const team = { name: "Automatic", about: `${count} workers that can train together.`, aside: time(quotes[0]) };
    return html`<${Choices} label="Workers" options=${[team]} ...${{ value, onChange }} />`;
  }
  if (!quotes.length)
    return html`<${Notice} tone="warn">No worker that can run this is online. The job will wait for one.<//>`;
  const about = (one) =>
    [
      one.worker,
      `the job needs ${bytes(one.memory_bytes)} of memory`,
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
  if (plan.candidate) return "Compares the default model with others on your images, and keeps the best.";
  if (!plan.epochs) return `Keeps a bank of the good parts' patches, as ${model} sees them.`;
  const size = plan.canvas ? `${plan.canvas.value.replace("x", " × ")} px${plan.tile_size.value ? ", in tiles" : ""}` : `${plan.image_size.value} px`;
  return `Trains ${trained(plan)} of ${model} for ${counted(plan.epochs.value, "epoch")} at ${size}.`;
}
