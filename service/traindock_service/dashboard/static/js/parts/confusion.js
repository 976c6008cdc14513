import { counted, number, percent, sum } from "../lib/format.js";
import { html, useLayoutEffect, useMemo, useRef, useState } from "../lib/view.js";
import { themed, useTheme } from "./chart.js";
import { Card, Table } from "./frames.js";
import { More } from "./states.js";

const MOST_LABELLED = 14;
const PAIRS_LISTED = 10;

/** Up to a size it is one labelled table. Beyond, a map of the whole chooses the classes that the table shows. */
export function Confusion({ evaluation: { confusion_matrix: matrix, classes } }) {
  const labels = classes.map((one) => one.label);
  const pairs = useMemo(() => confusedPairs(matrix), [matrix]);
  const [focus, setFocus] = useState(null);
  if (labels.length <= MOST_LABELLED) {
    return html`<${Card} title="Confusion matrix" about="A row for each true class, and a column for each prediction.">
      <${Labelled} ...${{ matrix, labels }} shown=${labels.map((_, at) => at)} />
    <//>`;
  }
  const near = focus === null ? pairs : pairs.filter(({ truth, guess }) => truth === focus || guess === focus);
  const shown = [...new Set([focus ?? [], ...near.map(({ truth, guess }) => [truth, guess])].flat())].slice(
    0,
    MOST_LABELLED,
  );
  return html`<${Card}
    title="Confusion matrix"
    about="A row for each true class, and a column for each prediction. Choose a class to see what it is mixed up with."
    tools=${html`<select aria-label="Class" value=${focus ?? ""} onChange=${({ target }) => setFocus(target.value ? Number(target.value) : null)}>
      <option value="">The most confused</option>
      ${labels.map((label, at) => html`<option value=${at}>${label}</option>`)}
    </select>`}
  >
    <div class="pair">
      <${Overview} ...${{ matrix, labels, focus, setFocus }} />
      ${
        near.length
          ? html`<div><${Table}
            label="Confused pairs"
            rows=${near.slice(0, PAIRS_LISTED)}
            columns=${[
              ["True class", (pair) => labels[pair.truth]],
              ["Taken for", (pair) => labels[pair.guess]],
              ["Images", (pair) => number(pair.count), "num"],
            ]}
          /><${More} shown=${PAIRS_LISTED} of=${near.length} /></div>`
          : html`<p class="muted">No mistakes.</p>`
      }
    </div>
    ${near.length > 0 && html`<${Labelled} ...${{ matrix, labels, shown }} />`}
  <//>`;
}

function confusedPairs(matrix) {
  const pairs = matrix.flatMap((row, truth) =>
    row.flatMap((count, guess) => (count && truth !== guess ? [{ truth, guess, count }] : [])),
  );
  return pairs.sort((a, b) => b.count - a.count);
}

const strength = (count, row) => count && 0.25 + (0.75 * count) / row;

const Labelled = ({ matrix, labels, shown }) => html`<div class="scroller" tabindex="0">
  <table class="matrix" aria-label="Confusion matrix">
    <thead>
      <tr><td />${shown.map((guess, at) => html`<th scope="col" title=${labels[guess]}>${labels[guess].length <= 3 ? labels[guess] : letter(at)}</th>`)}</tr>
    </thead>
    <tbody>
      ${shown.map((truth, at) => {
        const images = sum(matrix[truth]);
        return html`<tr>
          <th scope="row" title=${labels[truth]}>${labels[truth]}${labels[truth].length > 3 && html` <b>${letter(at)}</b>`}</th>
          ${shown.map((guess) => {
            const count = matrix[truth][guess];
            return html`<td
              class=${truth === guess ? "right" : "wrong"}
              style=${{ "--strength": `${55 * strength(count, images)}%` }}
              title=${`${labels[truth]} taken for ${labels[guess]}: ${count}`}
            >${count || ""}</td>`;
          })}
        </tr>`;
      })}
    </tbody>
  </table>
</div>`;

const letter = (at) => String.fromCharCode(65 + at);

function Overview({ matrix, labels, focus, setFocus }) {
  const canvas = useRef();
  const [cell, setCell] = useState(null);
  const theme = useTheme();
  const count = labels.length;
  const side = Math.ceil(1000 / count);
  useLayoutEffect(() => {
    const pen = canvas.current.getContext("2d");
    const colours = { right: themed("--accent"), wrong: themed("--bad") };
    pen.reset();
    if (focus !== null) {
      pen.fillStyle = themed("--line-strong");
      pen.fillRect(0, focus * side, count * side, side);
      pen.fillRect(focus * side, 0, side, count * side);
    }
    matrix.forEach((row, truth) => {
      const images = sum(row);
      row.forEach((found, guess) => {
        if (!found) return;
        pen.fillStyle = truth === guess ? colours.right : colours.wrong;
        pen.globalAlpha = 0.3 + 0.7 * strength(found, images); // one mistake must show among 40,000 cells
        pen.fillRect(guess * side, truth * side, side, side);
      });
    });
  }, [matrix, focus, theme]);
  function under({ offsetX, offsetY }) {
    const at = (offset) => Math.max(0, Math.min(count - 1, Math.floor((count * offset) / canvas.current.clientWidth)));
    return [at(offsetY), at(offsetX)];
  }
  const found = cell && matrix[cell[0]][cell[1]];
  return html`<figure class="overview">
    <canvas
      ref=${canvas}
      width=${count * side}
      height=${count * side}
      role="img"
      aria-label="All ${count} classes. The tables give the figures."
      onMouseMove=${(event) => setCell(under(event))}
      onMouseLeave=${() => setCell(null)}
      onClick=${(event) => setFocus(under(event)[0])}
    />
    <figcaption class="muted">
      ${
        cell
          ? `${labels[cell[0]]} → ${labels[cell[1]]}: ${counted(found, "image")} (${percent(found / (sum(matrix[cell[0]]) || 1), 0)})`
          : `All ${count} classes. Mistakes lie off the diagonal.`
      }
    </figcaption>
  </figure>`;
}
