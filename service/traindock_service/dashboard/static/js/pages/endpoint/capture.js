// Turns the keeping of an endpoint's photos on and off, and sets its caps.
import { listAll, post, remove } from "../../lib/api.js";
import { useDraft } from "../../lib/drafts.js";
import { counted, number } from "../../lib/format.js";
import { useLoad } from "../../lib/loading.js";
import { html, useState } from "../../lib/view.js";
import { Act } from "../../parts/actions.js";
import { Card } from "../../parts/frames.js";
import { NumberField, Select } from "../../parts/inputs.js";
import { idTail, Ref } from "../../parts/refs.js";
import { Notice } from "../../parts/states.js";
import { capturedLink } from "../inbox/captured.js";

const CAPS = {
  capture_per_hour: "Most photos an hour",
  capture_mb: "Most megabytes",
  capture_days: "Days to keep a photo",
  capture_share: "Share to keep at random, 0 to 1",
};

export function Capture({ endpoint, health, change }) {
  const about = endpoint.inbox ? "On. Photos that are worth a label are kept." : "Off. No photo is kept.";
  return html`<${Card} title="Capture" about=${about}>
    <${endpoint.inbox ? Capturing : TurnOn} ...${{ endpoint, health, change }} />
    <${Caps} ...${{ endpoint, change }} />
  <//>`;
}

function TurnOn({ endpoint, change }) {
  const [chosen, setChosen] = useState("");
  const inboxes = useLoad(() => listAll("inboxes"), []).data?.filter((one) => !one.owned) ?? [];
  async function turnOn() {
    const inbox = chosen || (await post("inboxes", { name: endpoint.name })).id;
    await change({ inbox }).catch(async (error) => {
      if (!chosen && !error.mayPass) await remove(`inboxes/${inbox}`).catch(() => {}); // the first error says more
      throw error;
    });
  }
  return html`
    <p>
      <strong>With capture on, photos that your app sends will be stored</strong>, and anyone who can open the inbox will see them.
      It keeps the doubtful, the unknown and the drifted photos, those with feedback or a shadow's other answer, and a few at random.
      A request with <code>?capture=false</code> is never kept.
    </p>
    <div class="row foot">
      <${Select} name="inbox" label="Keep them in" value=${chosen} options=${[["", "A new inbox"], ...inboxes.map((one) => [one.id, `${one.name} · ${idTail(one.id)}`])]} onChange=${setChosen} />
      <${Act} does=${turnOn}>Turn capture on<//>
    </div>
  `;
}

function Capturing({ endpoint: { inbox, retrain_after }, health, change }) {
  const { capture, traffic } = health ?? {};
  async function turnOff() {
    if (!confirm(`Keep no more photos? Those in the inbox stay until they are too old.${retrain_after ? " The rule for retraining ends too." : ""}`)) return;
    await change({ inbox: null, retrain_after: null });
  }
  return html`
    <dl class="facts">
      <dt>Inbox</dt><dd><${Ref} id=${inbox} /></dd>
      ${capture && html`<dt>Kept</dt><dd><a href=${capturedLink(inbox, "any")}>${counted(capture.photos, "photo")}</a> of the live model's, ${number(capture.unlabelled)} with no label</dd>`}
    </dl>
    ${traffic?.not_captured > 0 && html`<${Notice} tone="info">${counted(traffic.not_captured, "photo was", "photos were")} wanted, but went over a cap or could not be stored.<//>`}
    <div class="row"><${Act} does=${turnOff}>Turn capture off<//></div>
  `;
}

/** Only the caps that were edited are sent, so another person's change of the rest stays. An emptied one stays as it is. */
function Caps({ endpoint, change }) {
  const [edits, setEdits] = useDraft(`caps ${endpoint.id}`, {});
  async function save() {
    await change(edits);
    setEdits(undefined);
  }
  const field = ([name, label]) =>
    html`<${NumberField} name=${name} label=${label} placeholder=${endpoint[name]} value=${edits[name] ?? endpoint[name]} onChange=${(value) => setEdits({ ...edits, [name]: value })} />`;
  return html`<details>
    <summary>Caps: ${number(endpoint.capture_per_hour)} an hour, ${endpoint.capture_mb.toLocaleString("en")} MB, for ${endpoint.capture_days} ${endpoint.capture_days === 1 ? "day" : "days"}</summary>
    <div class="fields roomy">${Object.entries(CAPS).map(field)}</div>
    <p class="muted">A photo with a person's label stays until it is committed, and then stays in the dataset.</p>
    <div class="row end"><${Act} disabled=${!Object.keys(edits).length} does=${save}>Save the caps<//></div>
  </details>`;
}
