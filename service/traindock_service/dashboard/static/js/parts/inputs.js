// Form fields. Each takes `value` and `onChange`, and `about` explains it. The refusal of a request's `name` shows at its field.
import { useRefused } from "../lib/refusals.js";
import { html, useLayoutEffect, useMemo, useRef } from "../lib/view.js";
import { prose } from "./states.js";

let fieldCount = 0;

/** Its child is a function of the control's attributes. `wrong` is a fault that needs no request to be seen. */
function Field({ name, label, about, value, wrong, children }) {
  const [attributes, refused] = useRefused({ name, label, value });
  const id = useMemo(() => `about-${++fieldCount}`, []);
  const fault = wrong ?? prose(refused);
  return html`<div class="field" ...${attributes}>
    <label><span>${label}</span>${children({ "aria-invalid": Boolean(fault), "aria-describedby": fault || about ? id : undefined })}</label>
    ${fault && html`<small id=${id} role=${refused && "alert"}><span class="wrong">${fault}</span></small>`}
    ${about && html`<small id=${fault ? undefined : id}>${about}</small>`}
  </div>`;
}

/** Each option is a value and its text. */
export const Select = ({ options, onChange, ...field }) => html`<${Field} ...${field}>
  ${(state) => html`<select aria-label=${field.label} value=${field.value ?? ""} onChange=${(event) => onChange(event.target.value)} ...${state}>
    ${options.map(([option, text]) => html`<option value=${option}>${text}</option>`)}
  </select>`}
<//>`;

export function TextField({ as = "input", name, label, about, wrong, value, onChange, ...attributes }) {
  const input = useRef();
  // Not while it has the focus, so that a repaint does not undo what is being typed.
  useLayoutEffect(() => {
    if (document.activeElement !== input.current) input.current.value = value ?? "";
  }, [value]);
  return html`<${Field} ...${{ name, label, about, wrong, value }}>
    ${(state) => html`<${as} ref=${input} onInput=${(event) => onChange(event.target.value.trim())} ...${state} ...${attributes} />`}
  <//>`;
}

/** Returns the number that a text spells, or else the text, which the service then refuses. */
export const toNumber = (text) =>
  /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) && Number.isFinite(Number(text)) ? Number(text) : text;

/** Not `type="number"`, with which a browser reports a mistyped number as an empty field. */
export function NumberField({ value, onChange, placeholder = "Automatic", wrong, ...rest }) {
  return html`<${TextField}
    ...${{ value, placeholder, ...rest }}
    wrong=${typeof value === "string" ? `“${value}” is not a number. Write one such as 7, 0.001 or 1e-3.` : wrong}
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
