import { get, post, put, session } from "../lib/api.js";
import { useLoad } from "../lib/loading.js";
import { html, useState } from "../lib/view.js";
import { Act, Delete } from "../parts/actions.js";
import { Card, Heading } from "../parts/frames.js";
import { TextField } from "../parts/inputs.js";
import { idTail, Ref } from "../parts/refs.js";
import { endpointSnippets, Snippets } from "../parts/snippets.js";
import { Found } from "../parts/states.js";
import { TryPhotos } from "../parts/try-photos.js";
import { History } from "./endpoint/history.js";
import { Promote } from "./endpoint/promote.js";

export function Endpoint({ id: name, query }) {
  const loaded = useLoad(() => get(`endpoints/${name}`), [name], { every: () => 3000 });
  return html`<${Found} noun="endpoint" from=${loaded}>
    ${(endpoint) => html`
      <${Heading} title=${name} about="An endpoint">
        <${Delete} section="endpoints" id=${name} question="Delete this endpoint and its history? Apps that call it will fail. Its models stay." />
      <//>
      <${Live} endpoint=${endpoint} reload=${loaded.reload} />
      <${Promote} endpoint=${endpoint} proposed=${query.get("model")} reload=${loaded.reload} />
      <${History} endpoint=${endpoint} />
      <${Snippets} title="Call it from your app" of=${endpointSnippets(name)}>
        <p class="muted">
          Give the app a key that can do nothing else. The service's operator makes one with${" "}
          <code>traindock-server keys create app --project ${session.project} --predict-only ${name}</code>
        </p>
        <${Origins} endpoint=${endpoint} reload=${loaded.reload} />
      <//>
      <${TryPhotos} path="endpoints/${name}" model=${endpoint.model} />
    `}
  <//>`;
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

function Origins({ endpoint: { name, origins }, reload }) {
  const [text, setText] = useState();
  async function save() {
    await put(`endpoints/${name}`, { origins: text.split(/[\s,]+/).filter(Boolean) });
    setText();
    reload();
  }
  return html`<div class="row foot">
    <${TextField} label="Sites whose pages may call it" placeholder="https://app.example.com" value=${text ?? origins.join(", ")} onChange=${setText} />
    <${Act} disabled=${text === undefined} does=${save}>Save<//>
  </div>`;
}
