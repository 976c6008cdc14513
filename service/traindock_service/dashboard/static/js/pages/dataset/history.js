// Where a dataset came from: its versions, what each changed, and how its files were read.
import { get } from "../../lib/api.js";
import { counted, datasetName, imageCount, moment, number, words } from "../../lib/format.js";
import { useLoad, usePage } from "../../lib/loading.js";
import { linkTo } from "../../lib/routing.js";
import { html } from "../../lib/view.js";
import { Card, Status, Table } from "../../parts/frames.js";
import { Options, optionsUsed } from "../../parts/reading.js";
import { idTail, Ref } from "../../parts/refs.js";
import { More, Notice, Paged, prose } from "../../parts/states.js";

function changesText({ added, relabelled, removed, already_there, renamed_classes, merged_classes, new_classes, dropped_classes }) {
  const parts = [
    added && `${counted(added, "image")} added`,
    relabelled && `${number(relabelled)} relabelled`,
    removed && `${number(removed)} removed`,
    already_there && `${number(already_there)} already there`,
    ...Object.entries(renamed_classes).map(([before, after]) => `“${before}” ${merged_classes.includes(before) ? "merged into" : "renamed"} “${after}”`),
    new_classes.length && `new classes: ${new_classes.join(", ")}`,
    dropped_classes.length && `classes left with no image: ${dropped_classes.join(", ")}`,
  ];
  return parts.filter(Boolean).join("; ") || "Nothing changed";
}

export const Changes = ({ dataset: { changes, parent } }) => html`<${Card} title="What changed" about=${html`From <${Ref} id=${parent} />.`}>
  <p>${changesText(changes)}.</p>
  ${changes.examples.length > 0 && html`<pre class="short" tabindex="0">${changes.examples.join("\n")}</pre>`}
  <${More} shown=${changes.examples.length} of=${changes.added + changes.relabelled + changes.removed} />
<//>`;

/** Says so if a later version stems from this one, as this one then lacks that version's changes. */
export function NewerVersion({ id }) {
  const newest = useLoad(() => get(`datasets/${id}/latest`), [id]).data;
  return (
    newest &&
    newest.id !== id &&
    html`<${Notice} tone="info">There is a newer version: <${Ref} id=${newest.id} />. This one lacks its changes.<//>`
  );
}

export function History({ id }) {
  const page = usePage(`datasets/${id}/versions`);
  const name = (one) => (one.id === id ? html`<strong>${datasetName(one)}</strong>` : html`<a href=${linkTo(one.id)}>${datasetName(one)}</a>`);
  function change(one) {
    if (one.status !== "ready") return html`<${Status} of=${one.status} /> ${prose(one.error?.message)}`;
    return one.changes ? html`${changesText(one.changes)}<small>from ${idTail(one.parent)}</small>` : "Uploaded";
  }
  const columns = [
    ["Version", (one) => html`${name(one)}<small class="id">${idTail(one.id)}</small>`],
    ["Change", change],
    ["Images", (one) => number(imageCount(one) || null), "num"],
    ["Made", (one) => html`${moment(one.created_at)}<small>${one.created_by && `by the key ${one.created_by}`}</small>`, "num"],
  ];
  return html`<${Card} title="History" about="A dataset never changes. Each change makes a new version.">
    <${Paged} from=${page}>${(rows) => html`<${Table} stacks label="Versions" ...${{ rows, columns }} />`}<//>
  <//>`;
}

const ROLES = [
  ["Files", (one) => one.where],
  ["Role", (one) => words(one.role), "whole"],
  ["Count", (one) => number(one.files), "num"],
  ["How", (one) => prose(one.detail)],
];

export function Roles({ dataset, report: { roles, layout } }) {
  const used = optionsUsed(dataset);
  return html`<${Card}
    title="How it was read"
    about="The layout is ${layout}."
    tools=${!dataset.parent && html`<a class="button" href=${linkTo(dataset.id, { view: "read" })}>Read again with other options</a>`}
  >
    ${Object.keys(used).length > 0 && html`<p>With <${Options} of=${used} />.</p>`}
    ${dataset.read_from && html`<p>From the files of <${Ref} id=${dataset.read_from} />.</p>`}
    ${roles.length > 0 && html`<${Table} stacks label="How it was read" rows=${roles} columns=${ROLES} />`}
  <//>`;
}
