// What every page is built of.
import { words } from "../lib/format.js";
import { html, useEffect, useRef, useState } from "../lib/view.js";

const TONES = {
  succeeded: "good",
  ready: "good",
  idle: "good",
  failed: "bad",
  running: "live",
  ingesting: "live",
  busy: "live",
  paused: "warn",
  loss_departs: "warn",
  promoted: "good",
  not_promoted: "warn",
  better: "good",
  worse: "bad",
  steady: "good",
  drifting: "warn",
  delivered: "good",
};

export const Status = ({ of }) => html`<span class="status ${TONES[of] ?? ""}">${words(of)}</span>`;

export function Heading({ title, status, about, children }) {
  useEffect(() => {
    document.title = `${title} · Traindock`;
  }, [title]);
  return html`<header class="heading">
    <div>
      <div class="row"><h1>${title}</h1>${status && html`<${Status} of=${status} />`}</div>
      ${about && html`<p class="muted">${about}</p>`}
    </div>
    <div class="row">${children}</div>
  </header>`;
}

export const Card = ({ title, about, tools, children }) => html`<section class="card">
  ${title && html`<header><div><h2>${title}</h2>${about && html`<p class="muted">${about}</p>`}</div>${tools}</header>`}
  ${children}
</section>`;

/** Each is a name, a value and perhaps a note. */
export const Figures = ({ of }) => html`<dl class="figures">
  ${of.filter(Boolean).map(([name, value, note]) => html`<div><dt>${name}</dt><dd>${value}${note && html`<small>${note}</small>`}</dd></div>`)}
</dl>`;

/** Returns a ref for a box, and whether its content has proved too wide for it. A wider window gets another try. */
function useCrowding() {
  const box = useRef();
  const [crowdedAt, setCrowdedAt] = useState(0);
  useEffect(() => {
    const element = box.current;
    function measure() {
      const [overflows, width] = [element.scrollWidth > element.clientWidth + 1, innerWidth];
      setCrowdedAt((before) => (overflows ? width : width > before ? 0 : before));
    }
    const watcher = new ResizeObserver(() => setTimeout(measure)); // an observer must not resize what it observes
    for (const one of [element, element.firstElementChild]) watcher.observe(one);
    return () => watcher.disconnect();
  }, []);
  return [box, crowdedAt > 0];
}

/**
 * A column is a header, a function of the row, and perhaps a class: `num`, or `wide` to be left out on a phone.
 * Words stay whole. On a phone, a table that then does not fit, or that `stacks`, shows each row as a list of its cells.
 */
export function Table({ rows, columns, label, tall, stacks }) {
  const shown = columns.filter(Boolean);
  const [box, isCrowded] = useCrowding();
  return html`<div ref=${box} class="scroller ${tall ? "tall" : ""}" tabindex=${tall ? 0 : undefined}>
    <table aria-label=${label} class="listing ${stacks ? "stacks" : ""} ${isCrowded ? "crowded stacks" : ""}">
      <thead><tr>${shown.map(([name, , kind]) => html`<th scope="col" class=${kind}>${name}</th>`)}</tr></thead>
      <tbody>
        ${rows.map((row, at) => html`<tr key=${row.id ?? at}>${shown.map(([name, cell, kind]) => html`<td class=${kind} data-label=${typeof name === "string" ? name : undefined}><div>${cell(row)}</div></td>`)}</tr>`)}
      </tbody>
    </table>
  </div>`;
}

/** Each bar is {name, value, text, muted}. */
export function Bars({ of, most = Math.max(...of.map((bar) => bar.value)) }) {
  return html`<ul class="bars">
    ${of.map(
      (bar) => html`<li>
        <span>${bar.name}</span>
        <span class="track"><i class=${bar.muted ? "faint" : ""} style=${{ width: `${(100 * bar.value) / (most || 1)}%` }} /></span>
        <b>${bar.text}</b>
      </li>`,
    )}
  </ul>`;
}
