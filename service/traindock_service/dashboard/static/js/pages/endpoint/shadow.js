// A model that answers the same photos as the live one, unseen by the app.
import { listAll, post } from "../../lib/api.js";
import { counted, number, percent } from "../../lib/format.js";
import { useLoad } from "../../lib/loading.js";
import { html, useState } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { Evidence } from "../../parts/evidence.js";
import { Card } from "../../parts/frames.js";
import { Select } from "../../parts/inputs.js";
import { modelOption, Ref } from "../../parts/refs.js";
import { capturedLink } from "../inbox/captured.js";

export function Shadow({ endpoint, health, change, onPromote }) {
  const results = health?.shadow?.model === endpoint.shadow ? health.shadow : undefined;
  return html`<${Card} title="Shadow" about="A model that answers the same photos as the live one. The app never sees its answers, and never waits for them.">
    <${endpoint.shadow ? Results : Choose} ...${{ endpoint, results, change, onPromote }} />
  <//>`;
}

function Choose({ endpoint, change }) {
  const [chosen, setChosen] = useState();
  const others = useLoad(() => listAll("models"), [], { refresh: endpoint.revision }).data?.filter((one) => one.id !== endpoint.model) ?? [];
  const shadow = others.find((one) => one.id === chosen)?.id;
  return html`<div class="row foot">
    <${Select} name="shadow" label="Try as a shadow" value=${shadow} options=${[["", others.length ? "Choose…" : "There is no other model"], ...others.map(modelOption)]} onChange=${setChosen} />
    <${Act} disabled=${!shadow} does=${() => change({ shadow })}>Start the shadow<//>
  </div>`;
}

function Results({ endpoint: { name, model, shadow, inbox, revision }, results, change, onPromote }) {
  const { traffic, disagreement, waiting, unlabelled, evidence } = results ?? {};
  async function promote() {
    await post(`endpoints/${name}/promote`, { model: shadow, expected_model: model, if_better: true }, { seen: revision });
    onPromote();
  }
  const photos = inbox
    ? html`<a href=${capturedLink(inbox, "disagreement")}>See the disagreements</a>, of which ${counted(unlabelled, "awaits", "await")} a label`
    : "Turn capture on, to keep and label the photos on which the two differ.";
  return html`
    <dl class="facts">
      <dt>Shadow</dt><dd><${Ref} id=${shadow} /></dd>
      ${
        results &&
        html`<dt>Disagrees</dt><dd>${traffic.predictions ? `on ${percent(disagreement)}: ${number(traffic.disagreed)} of ${counted(traffic.predictions, "photo")}` : "It has answered no photo yet."}</dd>
          ${waiting > 0 && html`<dt>Waiting</dt><dd>${counted(waiting, "photo")} that it has yet to answer</dd>`}
          <dt>Shed</dt><dd>${traffic.shed ? `${counted(traffic.shed, "photo")} that it skipped under load` : "No photo"}</dd>
          ${traffic.errors > 0 && html`<dt>Errors</dt><dd>${number(traffic.errors)}: ${Object.keys(traffic.error_codes).join(", ")}</dd>`}
          <dt>Photos</dt><dd>${photos}</dd>`
      }
    </dl>
    ${evidence && html`<${Evidence} of=${evidence} model=${shadow} />`}
    <div class="row">
      <${Act} does=${promote}>Promote it if better<//>
      <${Act} does=${() => change({ shadow: null })}>Stop the shadow<//>
      <span class="muted">${["better", "worse"].includes(evidence?.verdict) ? "These labels decide at once." : "Until labels decide, a worker compares the two on a dataset."}</span>
    </div>
  `;
}
