import { classMeant } from "../lib/labels.js";
import { html, useState } from "../lib/view.js";
import { taskOf } from "../tasks/index.js";
import { Checkbox, TextField } from "./inputs.js";

/** Chooses an image's labels, as a list. A name that is typed may be that of a new class. */
export const LabelPicker = ({ dataset, ...rest }) =>
  html`<${taskOf(dataset).hasOneLabel ? OneLabel : SeveralLabels} classes=${dataset.classes} ...${rest} />`;

/** Says which class a typed name means, unless it is exactly a class's. */
function meaning(name, classes) {
  if (!name || classes.includes(name)) return null;
  const meant = classMeant(name, classes);
  return meant !== name ? `“${name}” means the class “${meant}”.` : `“${name}” will be a new class.`;
}

const OneLabel = ({ classes, value: [label], onChange }) => html`
  <${TextField}
    name="labels add_to"
    label="Class"
    list="classes"
    about=${meaning(label, classes)}
    value=${label}
    onChange=${(text) => onChange(text ? [text] : [])}
  />
  <datalist id="classes">${classes.map((name) => html`<option value=${name} />`)}</datalist>
`;

/** `mixed` are labels that only some of the images have. `onChange` is also given a label that was unticked. */
function SeveralLabels({ classes, value, mixed = [], onChange }) {
  // A label is `own` if it is chosen only because it is typed. It goes with the next key, as "sea" does in "seagull".
  const [typed, setTyped] = useState({ text: value.find((label) => !classes.includes(label)), isOwn: true });
  function type(text) {
    const ticked = value.filter((label) => !(typed.isOwn && label === typed.text));
    const isOwn = Boolean(text) && !ticked.includes(text);
    setTyped({ text, isOwn });
    onChange(isOwn ? [...ticked, text] : ticked);
  }
  const toggle = (label) => (isOn) => {
    if (label === typed.text) setTyped({});
    if (isOn) return onChange([...value, label]);
    const others = value.filter((other) => other !== label);
    onChange(others, label);
  };
  return html`
    <div class="row checks" role="group" aria-label="Labels">
      ${classes.map((label) => html`<${Checkbox} label=${label} value=${value.includes(label)} isMixed=${mixed.includes(label)} onChange=${toggle(label)} />`)}
    </div>
    <${TextField} name="labels add_to" label="A new label" about=${meaning(typed.text, classes)} value=${typed.text} onChange=${type} />
  `;
}
