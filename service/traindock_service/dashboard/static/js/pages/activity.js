// What the project stores and computes, and who changed what.
import { get, session } from "../lib/api.js";
import { bytes, duration, moment, words } from "../lib/format.js";
import { useLoad, usePage, useSettled } from "../lib/loading.js";
import { hasPage, link, pathOf } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Bars, Card, Heading, Status, Table } from "../parts/frames.js";
import { TextField } from "../parts/inputs.js";
import { idTail } from "../parts/refs.js";
import { Empty, Loaded, More, Paged, prose } from "../parts/states.js";

const RECORDS_SHOWN = 4;

export function Activity({ query }) {
  const filter = Object.fromEntries(["since", "until", "record", "key"].map((name) => [name, query.get(name)]));
  const field = (name) => ({ value: filter[name], onChange: (value) => location.replace(link("activity", { ...filter, [name]: value })) });
  const { since, until, record, key } = useSettled(filter);
  return html`
    <${Heading} title="Activity" about="Of the project ${session.project}." />
    <${Usage} ...${{ since, until, field }} />
    <${Audit} filter=${{ record, key }} field=${field} />
  `;
}

const bars = (amounts, format, name = String) => Object.entries(amounts).map(([of, value]) => ({ name: name(of), value, text: format(value) }));

/** The days are those of the user's own time zone, and both count whole. */
function Usage({ since, until, field }) {
  const at = (day, time) => (day ? new Date(`${day}T${time}`).toJSON() : null);
  const loaded = useLoad(() => get("usage", { since: at(since, "00:00"), until: at(until, "23:59:59.999") }), [], { refresh: `${since} ${until}` });
  return html`<div class="pair even">
    <${Card} title="Storage" about="What the project holds now. Files that versions share count once.">
      <${Loaded} from=${loaded}>${(usage) => html`<p class="verdict">${bytes(usage.bytes)}</p><${Bars} of=${bars(usage.bytes_by_kind, bytes, words)} />`}<//>
    <//>
    <${Card} title="Device time" about="Of all jobs, deleted ones too. Predictions do not count.">
      <${Loaded} from=${loaded}>${(usage) => html`<p class="verdict">${duration(usage.device_seconds)}</p><${Bars} of=${bars(usage.seconds_by_device, duration)} />`}<//>
      <div class="fields"><${TextField} type="date" label="From" ...${field("since")} /><${TextField} type="date" label="To" ...${field("until")} /></div>
    <//>
  </div>`;
}

function mention({ id, kind, name, deleted }) {
  const path = kind === "endpoint" ? `endpoints/${name}` : hasPage(id) && pathOf(id);
  const text = html`${name} <span class="id">${idTail(id)}</span>`;
  return html`<div title=${id}>
    <span class="muted">${words(kind)}</span> ${path && !deleted ? html`<a href=${link(path)}>${text}</a>` : text}
    ${deleted && kind !== "upload" && html` <span class="muted">(${kind === "key" ? "revoked" : "deleted"})</span>`}
  </div>`;
}

/** An upload has no name, so it is shown only where there is nothing else. */
function records({ mentions }) {
  const shown = mentions.length > 1 ? mentions.filter((one) => one.kind !== "upload") : mentions;
  return html`${shown.slice(0, RECORDS_SHOWN).map(mention)}<${More} shown=${RECORDS_SHOWN} of=${shown.length} />`;
}

const change = ({ action, outcome, summary, error, path }) => html`<span title=${path}>${words(action.replace(/^put_/, "set_"))}</span>
  ${outcome !== "succeeded" && html` <${Status} of=${outcome} />`}
  ${(error || summary) && html`<small>${error ? prose(error.message) : summary}</small>`}`;

const COLUMNS = [
  ["Change", change],
  ["Records", records],
  ["Key", (entry) => entry.created_by ?? "–", "whole"],
  ["When", (entry) => moment(entry.created_at), "num"],
];

function Audit({ filter, field }) {
  const page = usePage("audit", { ...filter, limit: 20 }, { every: ({ data }) => (data.some((one) => one.outcome === "pending") ? 5000 : 0) });
  const empty = html`<${Empty} title=${filter.record || filter.key ? "No change matches" : "Nothing has been changed yet"}>${(filter.record || filter.key) && "A filter needs the whole id or name."}<//>`;
  return html`<${Card} title="Audit" about="Every change, newest first. Reads and predictions are not listed.">
    <div class="fields">
      <${TextField} label="Record" placeholder="A name that it has or had, or its id" ...${field("record")} />
      <${TextField} label="Key" placeholder="Its name or id" ...${field("key")} />
    </div>
    <${Paged} from=${page} empty=${empty}>${(rows) => html`<${Table} stacks label="Audit" rows=${rows} columns=${COLUMNS} />`}<//>
  <//>`;
}
