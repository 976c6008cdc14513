import { remove, session } from "../lib/api.js";
import { dropped, picked } from "../lib/files.js";
import { useAction } from "../lib/loading.js";
import { go, link } from "../lib/routing.js";
import { html, useLayoutEffect, useRef, useState } from "../lib/view.js";
import { Notice } from "./states.js";

/** A button that changes something, and shows why if it cannot. */
export function Act({ does, kind, disabled, children }) {
  const action = useAction();
  return html`
    <button
      class=${kind}
      disabled=${disabled || session.read_only}
      aria-busy=${Boolean(action.busy)}
      title=${session.read_only ? "This key is read-only." : undefined}
      onClick=${() => action.run(does)}
    >
      ${children}
    </button>
    <${Notice} error=${action.error} />
  `;
}

export function Delete({ section, id, question, then = section }) {
  async function does() {
    if (!confirm(question)) return;
    await remove(`${section}/${id}`);
    go(link(then));
  }
  return html`<${Act} kind="danger" does=${does}>Delete<//>`;
}

/** Each option is a value and its text. */
export const Select = ({ label, value, options, onChange }) => html`<label class="field">
  <span>${label}</span>
  <select value=${value ?? ""} onChange=${(event) => onChange(event.target.value)}>
    ${options.map(([option, text]) => html`<option value=${option}>${text}</option>`)}
  </select>
</label>`;

export function TextField({ label, value, onChange, placeholder }) {
  const input = useRef();
  // Only when it changes, so that a repaint does not undo what is being typed.
  useLayoutEffect(() => {
    input.current.value = value ?? "";
  }, [value]);
  return html`<label class="field">
    <span>${label}</span>
    <input ref=${input} placeholder=${placeholder} onChange=${(event) => onChange(event.target.value.trim())} />
  </label>`;
}

export const NumberField = ({ label, value, onChange, placeholder = "Automatic" }) => html`<label class="field">
  <span>${label}</span>
  <input
    type="number"
    step="any"
    placeholder=${placeholder}
    defaultValue=${value}
    onChange=${(event) => onChange(event.target.value === "" ? undefined : Number(event.target.value))}
  />
</label>`;

/** Each option is {value, name, about, aside}. */
export const Choices = ({ label, value, options, onChange, kind = "tiles" }) => html`<fieldset class=${kind}>
  <legend>${label}</legend>
  <div>
    ${options.map(
      (option) => html`<label key=${option.value}>
        <input type="radio" name=${label} checked=${option.value === value} onChange=${() => onChange(option.value)} />
        <strong>${option.name}</strong>
        ${option.aside && html`<b>${option.aside}</b>`} ${option.about && html`<small>${option.about}</small>`}
      </label>`,
    )}
  </div>
</fieldset>`;

/** `pickers` maps a button's text to its file input's attributes. */
export function DropZone({ title, pickers, onFiles, children }) {
  const [over, setOver] = useState(false);
  return html`<div
    class="drop ${over ? "over" : ""}"
    onDragOver=${() => setOver(true)}
    onDragLeave=${() => setOver(false)}
    onDrop=${(event) => {
      setOver(false);
      onFiles(dropped(event.dataTransfer));
    }}
  >
    <strong>${title}</strong>
    ${children}
    <div class="row">${Object.entries(pickers).map(([text, attributes]) => html`<${Picker} ...${{ text, attributes, onFiles }} />`)}</div>
  </div>`;
}

function Picker({ text, attributes, onFiles }) {
  const input = useRef();
  function take() {
    onFiles(picked(input.current));
    input.current.value = ""; // so that the same file can be picked again
  }
  return html`<button onClick=${() => input.current.click()}>${text}</button>
    <input ref=${input} type="file" hidden onChange=${take} ...${attributes} />`;
}
