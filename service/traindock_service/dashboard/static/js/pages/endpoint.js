import { get, post, put } from "../lib/api.js";
import { useLoad } from "../lib/loading.js";
import { useRecord } from "../lib/records.js";
import { html, useState } from "../lib/view.js";
import { Act, Delete } from "../parts/actions.js";
import { Card, Heading } from "../parts/frames.js";
import { TextField } from "../parts/inputs.js";
import { OverviewLink } from "../parts/overview-link.js";
import { idTail, Ref } from "../parts/refs.js";
import { endpointSnippets, Snippets } from "../parts/snippets.js";
import { Found, Loaded } from "../parts/states.js";
import { TryPhotos } from "../parts/try-photos.js";
import { hasBoxes } from "../tasks/index.js";
import { AppKey } from "./endpoint/app-key.js";
import { Capture } from "./endpoint/capture.js";
import { Feedback } from "./endpoint/feedback.js";
import { Health } from "./endpoint/health.js";
import { History } from "./endpoint/history.js";
import { Promote } from "./endpoint/promote.js";
import { Retraining } from "./endpoint/retraining.js";
import { Shadow } from "./endpoint/shadow.js";
import { Traffic } from "./endpoint/traffic.js";
import { Webhook } from "./endpoint/webhook.js";

export function Endpoint({ id: name, query }) {
  const loaded = useLoad(() => get(`endpoints/${name}`), [name], { every: () => 3000 });
  return html`<${Found} noun="endpoint" from=${loaded}>${(endpoint) => html`<${Page} endpoint=${endpoint} proposed=${query.get("model")} reload=${loaded.reload} />`}<//>`;
}

function Page({ endpoint, proposed, reload }) {
  const { name } = endpoint;
  const watched = useLoad(() => get(`endpoints/${name}/health`), [endpoint.id], { every: () => 5000, refresh: endpoint.revision });
  const isDetector = hasBoxes(useRecord(endpoint.model));
  const [asked, setAsked] = useState(0);
  const change = (settings) => put(`endpoints/${name}`, settings).then(reload);
  const shared = { endpoint, health: watched.data, change, reload };
  const monitoring = html`<div key="monitoring" class="stack">
    <${Loaded} from=${watched}>${() => html`<${Health} ...${shared} />`}<//>
    <${Traffic} endpoint=${endpoint} requests=${watched.data?.traffic.requests} />
    <div class="pair even"><${Capture} ...${shared} /><${Retraining} ...${shared} /></div>
  </div>`;
  const models = html`<div key="models" class="stack">
    <${Live} ...${shared} />
    <${Shadow} ...${shared} onPromote=${() => setAsked(asked + 1)} />
    <${Promote} ...${{ endpoint, proposed, asked, reload }} />
    <${History} endpoint=${endpoint} />
  </div>`;
  return html`
    <${Heading} title=${name} status=${(watched.data ?? endpoint).status} about="An endpoint">
      <${OverviewLink} of=${endpoint.model} />
      <${Delete} section="endpoints" id=${name} question="Delete this endpoint and its history? Apps that call it will fail. Its models stay." />
    <//>
    ${proposed ? [models, monitoring] : [monitoring, models]}
    <${Snippets} title="Call it from your app" of=${endpointSnippets(name, isDetector)}>
      <${AppKey} name=${name} />
      <${Origins} ...${shared} />
    <//>
    <${Webhook} ...${shared} />
    <${TryPhotos}
      path="endpoints/${name}"
      model=${endpoint.model}
      about="These count as the app's photos do${endpoint.inbox ? ", and may be kept" : ""}. Your feedback counts towards the accuracy."
      after=${(answer, photo) => html`<${Feedback} ...${{ name, answer, photo }} />`}
    />
  `;
}

function Live({ endpoint: { name, model, previous, revision }, reload }) {
  async function rollBack() {
    if (!confirm(`Serve the model ${idTail(previous)} again, in place of ${idTail(model)}? Apps get its answers at once.`)) return;
    await post(`endpoints/${name}/rollback`, { expected_model: model, expected_previous: previous }, { seen: revision });
    reload();
  }
  return html`<${Card} title="Models" tools=${html`<div class="row"><${Act} disabled=${!previous} does=${rollBack}>Roll back<//></div>`}>
    <dl class="facts">
      <dt>Live</dt><dd><${Ref} id=${model} /></dd>
      <dt>Before</dt><dd>${previous ? html`<${Ref} id=${previous} />` : "It has had only this model."}</dd>
    </dl>
  <//>`;
}

function Origins({ endpoint: { origins }, change }) {
  const [text, setText] = useState();
  async function save() {
    await change({ origins: text.split(/[\s,]+/).filter(Boolean) });
    setText();
  }
  return html`<div class="row foot">
    <${TextField} name="origins" label="Sites whose pages may call it" placeholder="https://app.example.com" value=${text ?? origins.join(", ")} onChange=${setText} />
    <${Act} disabled=${text === undefined} does=${save}>Save<//>
  </div>`;
}
