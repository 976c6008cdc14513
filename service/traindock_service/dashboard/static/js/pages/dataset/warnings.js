import { number } from "../../lib/format.js";
import { useLoad } from "../../lib/loading.js";
import { html, useState } from "../../lib/view.js";
import { Card } from "../../parts/frames.js";
import { imagesNamed, Picture } from "../../parts/pictures.js";
import { More, prose } from "../../parts/states.js";

const GROUPS = 12;
const EXAMPLES = 12;
const MOST_IN_A_REPORT = 1000; // groups, or examples of one warning. Fewer examples are all, as one may stand for a folder

// Which of the report's groups of duplicates each warning is about.
const ABOUT = {
  exact_duplicates: (group) => group.kind === "exact",
  near_duplicates: (group) => group.kind === "near",
  in_two_splits: (group) => group.in_two_splits,
  under_two_labels: (group) => group.under_two_labels,
};

export const Warnings = ({ dataset, report }) => html`<${Card} title="Warnings">
  <div>
    ${report.warnings.map(
      (warning, at) => html`<details class="warning" open=${at === 0 || warning.code === "under_two_labels"}>
        <summary><b>${number(warning.count)}</b> ${prose(warning.message)}</summary>
        <${Examples} ...${{ dataset, warning }} groups=${report.duplicates.filter(ABOUT[warning.code] ?? (() => false))} />
      </details>`,
    )}
  </div>
  ${report.duplicates.length === MOST_IN_A_REPORT && html`<small>Only ${number(MOST_IN_A_REPORT)} groups of duplicates are listed. The counts are of all.</small>`}
<//>`;

function Examples({ dataset, warning, groups }) {
  const [count, setCount] = useState(GROUPS);
  const shown = groups.slice(0, count);
  const names = groups.length ? shown.flatMap(({ files }) => files.map((file) => file.name)) : warning.examples.slice(0, EXAMPLES);
  const images = useLoad(() => imagesNamed(dataset, names), [dataset], { refresh: count }).data;
  const picture = ({ name, label, split }) =>
    html`<${Picture} dataset=${dataset} image=${images.get(name)}><span>${label}</span><small>${split} · ${name}</small><//>`;
  if (images && groups.length) {
    return html`
      <div class="groups">${shown.map((group) => html`<div>${group.files.map(picture)}<${More} shown=${group.files.length} of=${group.count} /></div>`)}</div>
      ${groups.length > count && html`<button onClick=${() => setCount(count + 4 * GROUPS)}>Show more of the ${number(groups.length)} groups</button>`}
    `;
  }
  return html`
    ${images?.size > 0 && html`<div class="gallery">${[...images.values()].map(picture)}</div>`}
    <pre class="short" tabindex="0">${warning.examples.join("\n")}</pre>
    ${warning.examples.length === MOST_IN_A_REPORT && html`<${More} shown=${MOST_IN_A_REPORT} of=${warning.count} />`}
  `;
}
