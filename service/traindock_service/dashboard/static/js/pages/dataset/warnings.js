import { number } from "../../lib/format.js";
import { useLoad } from "../../lib/loading.js";
import { html } from "../../lib/view.js";
import { Card } from "../../parts/frames.js";
import { imagesNamed, Picture } from "../../parts/pictures.js";

const GROUPS = 8;
const IN_A_GROUP = 3;
const EXAMPLES = 12;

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
        <summary><b>${number(warning.count)}</b> ${warning.message}</summary>
        <${Examples} ...${{ dataset, warning }} groups=${report.duplicates.filter(ABOUT[warning.code] ?? (() => false)).slice(0, GROUPS)} />
      </details>`,
    )}
  </div>
<//>`;

function Examples({ dataset, warning, groups }) {
  const files = groups.map((group) => group.files.slice(0, IN_A_GROUP));
  const names = groups.length ? files.flat().map((file) => file.name) : warning.examples.slice(0, EXAMPLES);
  const images = useLoad(() => imagesNamed(dataset, names), [dataset]).data;
  const picture = ({ name, label, split }) =>
    html`<${Picture} dataset=${dataset} image=${images.get(name)}><span>${label}</span><small class="clipped">${split} · ${name.split("/").at(-1)}</small><//>`;
  if (images && groups.length)
    return html`<div class="groups">${files.map((group) => html`<div>${group.map(picture)}</div>`)}</div>`;
  return html`
    ${images?.size > 0 && html`<div class="gallery">${[...images.values()].map(picture)}</div>`}
    <pre class="short" tabindex="0">${warning.examples.join("\n")}</pre>
  `;
}
