// The address that is told when an endpoint's status changes, and the messages to it.
import { counted, moment } from "../../lib/format.js";
import { usePage } from "../../lib/loading.js";
import { html, useState } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { Card, Status, Table } from "../../parts/frames.js";
import { Checkbox, TextField } from "../../parts/inputs.js";
import { Notice, Paged } from "../../parts/states.js";

const newSecret = () => `whsec_${btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))))}`;

function triesText({ tries, next_try_at, status }) {
  const last = tries.at(-1);
  const outcome = last && `${counted(tries.length, "try", "tries")}: ${last.status_code ? `HTTP ${last.status_code}` : last.error}`;
  return html`${outcome ?? "None yet"}${status === "pending" && next_try_at && html`<small>next at ${moment(next_try_at)}</small>`}`;
}

const COLUMNS = [
  ["Message", (one) => html`<code>${one.type}</code>`],
  ["Status", (one) => html`<${Status} of=${one.status} />`],
  ["Tries", triesText],
  ["When", (one) => moment(one.created_at), "num"],
];

export function Webhook({ endpoint: { name, webhook_url, status }, change }) {
  const [made, setMade] = useState();
  const page = usePage(`endpoints/${name}/deliveries`, { limit: 5 }, { every: () => (webhook_url ? 10_000 : 0), refresh: `${status} ${webhook_url}` });
  return html`<${Card} title="Webhook" about="It is sent a signed message when the status changes.">
    ${
      webhook_url
        ? html`<div class="row between"><p><code>${webhook_url}</code></p><${Act} does=${() => change({ webhook: null }).then(() => setMade())}>Remove the webhook<//></div>`
        : html`<${NewWebhook} change=${change} onSecret=${setMade} />`
    }
    ${made && html`<${Notice} tone="info">Copy its secret now, as it is not shown again: <code>${made}</code><//>`}
    <${Paged} from=${page} empty=${webhook_url && html`<p class="muted">No message has been sent yet.</p>`}>
      ${(rows) => html`<${Table} stacks label="Deliveries" rows=${rows} columns=${COLUMNS} />`}
    <//>
  <//>`;
}

/** It keeps no draft, which would put the secret in the browser's storage. */
function NewWebhook({ change, onSecret }) {
  const [[url, setUrl], [secret, setSecret], [onlyDrift, setOnlyDrift]] = [useState(), useState(), useState(false)];
  async function add() {
    const made = secret ? undefined : newSecret();
    await change({ webhook: { url, secret: made ?? secret, statuses: onlyDrift ? ["drifting"] : undefined } });
    onSecret(made);
  }
  return html`
    <div class="row foot">
      <${TextField} name="webhook.url" label="Address to tell" placeholder="https://app.example.com/hooks" value=${url} onChange=${setUrl} />
      <${TextField} name="webhook.secret" label="Secret" placeholder="Make one for me" autocomplete="off" value=${secret} onChange=${setSecret} />
    </div>
    <div class="row between">
      <${Checkbox} label="Only when a drift begins" value=${onlyDrift} onChange=${setOnlyDrift} />
      <${Act} disabled=${!url} does=${add}>Add the webhook<//>
    </div>
  `;
}
