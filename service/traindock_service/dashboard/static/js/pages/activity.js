// What the project stores and computes, and who changed what.
import { get, session } from "../lib/api.js";
import { bytes, duration, moment, words } from "../lib/format.js";
import { useLoad, usePage, useSettled } from "../lib/loading.js";
import { hasPage, link } from "../lib/routing.js";
import { html } from "../lib/view.js";
import { Bars, Card, Heading, Table } from "../parts/frames.js";
import { TextField } from "../parts/inputs.js";
import { nounOf, Ref } from "../parts/refs.js";
import { Empty, Loaded, Paged } from "../parts/states.js";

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

function records(entry) {
  const ids = entry.records.filter(hasPage);
  return html`${ids.slice(0, RECORDS_SHOWN).map((id) => html`<div>${words(nounOf(id))}: <${Ref} id=${id} /></div>`)}
    ${ids.length > RECORDS_SHOWN && html`<small>and ${ids.length - RECORDS_SHOWN} more</small>`}`;
}

const COLUMNS = [
  ["Action", (entry) => html`${words(entry.action)}<small class="id">${entry.path}</small>`],
  ["Records", records],
  ["Key", (entry) => entry.created_by ?? "–", "whole"],
  ["When", (entry) => moment(entry.created_at), "num"],
];

function Audit({ filter, field }) {
  const page = usePage("audit", { ...filter, limit: 20 });
  const empty = html`<${Empty} title=${filter.record || filter.key ? "No change matches" : "Nothing has been changed yet"}>${(filter.record || filter.key) && "A filter needs the whole id or name."}<//>`;
  return html`<${Card} title="Audit" about="Every change, newest first. Reads and predictions are not listed.">
    <div class="fields">
      <${TextField} label="Record" placeholder="A whole id, or an endpoint's name" ...${field("record")} />
      <${TextField} label="Key" placeholder="Its name or id" ...${field("key")} />
    </div>
    <${Paged} from=${page} empty=${empty}>${(rows) => html`<${Table} stacks label="Audit" rows=${rows} columns=${COLUMNS} />`}<//>
  <//>`;
}
