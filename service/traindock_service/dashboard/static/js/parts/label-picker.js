import { html } from "../lib/view.js";
import { Checkbox, TextField } from "./inputs.js";

/** Chooses an image's labels, as a list. A name that is typed may be that of a new class. */
export function LabelPicker({ dataset: { classes, multi_label }, value, onChange }) {
  const known = value.filter((label) => classes.includes(label));
  if (!multi_label) {
    return html`
      <${TextField}
        label="Class"
        list="classes"
        about=${value.length > known.length && `“${value[0]}” will be a new class.`}
        value=${value[0]}
        onChange=${(text) => onChange(text ? [text] : [])}
      />
      <datalist id="classes">${classes.map((label) => html`<option value=${label} />`)}</datalist>
    `;
  }
  const toggle = (label) => (isOn) => onChange(isOn ? [...value, label] : value.filter((other) => other !== label));
  return html`
    <div class="row checks" role="group" aria-label="Labels">
      ${classes.map((label) => html`<${Checkbox} label=${label} value=${value.includes(label)} onChange=${toggle(label)} />`)}
    </div>
    <${TextField} label="A new label" value=${value.find((label) => !classes.includes(label))} onChange=${(text) => onChange(text ? [...known, text] : known)} />
  `;
}
