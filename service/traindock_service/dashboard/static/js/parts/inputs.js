// Form fields. Each takes `value` and `onChange`, and `about` explains it.
import { html, useLayoutEffect, useRef } from "../lib/view.js";

const Field = ({ label, about, children }) =>
  html`<div class="field"><label><span>${label}</span>${children}</label>${about && html`<small>${about}</small>`}</div>`;

/** Each option is a value and its text. */
export const Select = ({ label, about, value, options, onChange }) => html`<${Field} ...${{ label, about }}>
  <select aria-label=${label} value=${value ?? ""} onChange=${(event) => onChange(event.target.value)}>
    ${options.map(([option, text]) => html`<option value=${option}>${text}</option>`)}
  </select>
<//>`;

export function TextField({ as = "input", label, about, value, onChange, ...attributes }) {
  const input = useRef();
  // Not while it has the focus, so that a repaint does not undo what is being typed.
  useLayoutEffect(() => {
    if (document.activeElement !== input.current) input.current.value = value ?? "";
  }, [value]);
  return html`<${Field} ...${{ label, about }}>
    <${as} ref=${input} onInput=${(event) => onChange(event.target.value.trim())} ...${attributes} />
  <//>`;
}

/** Returns the number that a text spells, or else the text, which the service then refuses by its field's name. */
export const toNumber = (text) =>
  /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) && Number.isFinite(Number(text)) ? Number(text) : text;

/** Not `type="number"`, with which a browser reports a mistyped number as an empty field. */
export function NumberField({ value, onChange, about, placeholder = "Automatic", ...rest }) {
  const isWrong = typeof value === "string";
  return html`<${TextField}
    ...${{ value, placeholder, ...rest }}
    aria-invalid=${isWrong}
    about=${isWrong ? html`<span class="wrong">“${value}” is not a number. Write one such as 7, 0.001 or 1e-3.</span>` : about}
    onChange=${(text) => onChange(text === "" ? undefined : toNumber(text))}
  />`;
}

export const Checkbox = ({ label, value, isMixed = false, onChange }) =>
  html`<label class="check"><input type="checkbox" checked=${Boolean(value)} indeterminate=${isMixed} onChange=${(event) => onChange(event.target.checked)} />${label}</label>`;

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
