// The project's API keys, for an admin key.
import { listAll, post, remove, session } from "../lib/api.js";
import { useForm } from "../lib/drafts.js";
import { moment, words } from "../lib/format.js";
import { useLoad, usePage } from "../lib/loading.js";
import { link } from "../lib/routing.js";
import { html, useState } from "../lib/view.js";
import { Act } from "../parts/actions.js";
import { Card, Heading, Table } from "../parts/frames.js";
import { Choices, Select, TextField } from "../parts/inputs.js";
import { NewKey } from "../parts/new-key.js";
import { idTail } from "../parts/refs.js";
import { Empty, Paged } from "../parts/states.js";

const ROLES = {
  read_write: { name: "Read-write", about: "Does everything but manage keys." },
  read_only: { name: "Read-only", about: "Looks and predicts, and changes nothing." },
  labeller: { name: "Labeller", about: "Labels the photos of inboxes." },
  predict_only: { name: "Predict-only", about: "For an app. Calls one endpoint." },
  admin: { name: "Admin", about: "Read-write, and makes and revokes keys." },
};

export const Keys = () => html`
  <${Heading} title="Keys" about="Of the project ${session.project}. A key reaches no other project." />
  ${
    session.admin
      ? html`<${Managing} />`
      : html`<${Card}><${Empty} title="Only an admin key can manage keys">
          The service's operator makes one with <code>traindock-server keys create NAME --project ${session.project} --admin</code>
        <//><//>`
  }
`;

function Managing() {
  const page = usePage("keys");
  const [made, setMade] = useState();
  async function revoke({ id, name }) {
    if (!confirm(`Revoke the key “${name}” (${idTail(id)})? Whatever uses it fails at once, and its sessions end. That cannot be undone.`)) return;
    await remove(`keys/${id}`).catch((error) => error.status === 404 || Promise.reject(error));
    if (made?.id === id) setMade();
    page.reload();
  }
  const columns = [
    ["Key", (key) => html`<a href=${link("activity", { key: key.id })} title="See its changes">${key.name}</a><small class="id">${idTail(key.id)}</small>`],
    ["Role", ({ role, endpoint }) => html`${ROLES[role]?.name ?? words(role)}${endpoint && html`<small>for ${endpoint}</small>`}`],
    ["Made", (key) => html`${moment(key.created_at)}${key.created_by && html`<small>by ${key.created_by}</small>`}`],
    ["", (key) => (key.id === session.key ? html`<span class="muted">Your key</span>` : html`<${Act} kind="danger" does=${() => revoke(key)}>Revoke<//>`), "num"],
  ];
  const first = session.project === "default" && "The first key is not listed. To revoke it, change TRAINDOCK_API_KEY and restart.";
  return html`
    <${Card} title="New key">
      ${made ? html`<${NewKey} of=${made} onDone=${() => setMade()} />` : html`<${Form} onMade=${setMade} onAnswer=${page.reload} />`}
    <//>
    <${Card} title="Keys in use" about=${first}>
      <${Paged} from=${page} empty=${html`<${Empty} title="No keys yet">Give each person and each app a key of its own.<//>`}>
        ${(rows) => html`<${Table} stacks label="Keys" ...${{ rows, columns }} />`}
      <//>
    <//>
  `;
}

/** `onAnswer` follows a refusal too, as an earlier try whose answer was lost may have made a key. */
function Form({ onMade, onAnswer }) {
  const [{ name, role, endpoint }, field] = useForm("new key", { role: "read_write" });
  const isForApp = role === "predict_only";
  const endpoints = useLoad(() => (isForApp ? listAll("endpoints") : []), [isForApp]).data;
  const chosen = endpoints?.find((one) => one.name === endpoint)?.name;
  async function make() {
    onMade(await post("keys", { name, role, endpoint: chosen }).finally(onAnswer));
    field("name").onChange("");
  }
  const options = [["", "Choose…"], ...(endpoints ?? []).map((one) => [one.name, one.name])];
  return html`
    <${Choices} label="Role" options=${Object.entries(ROLES).map(([value, texts]) => ({ value, ...texts }))} ...${field("role")} />
    <div class="row foot">
      <${TextField} label="Name" placeholder="Who or what it is for" maxlength="200" autocomplete="off" ...${field("name")} />
      ${isForApp && html`<${Select} label="Endpoint" options=${options} about=${endpoints?.length === 0 && "Create an endpoint first."} ...${field("endpoint")} />`}
      <${Act} kind="primary" disabled=${!name || (isForApp && !chosen)} does=${make}>Make the key<//>
    </div>
  `;
}
