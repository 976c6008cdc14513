import { inTurn } from "../../lib/answers.js";
import { get } from "../../lib/api.js";
import { updateInbox } from "../../lib/inboxes.js";
import { classMeant } from "../../lib/labels.js";
import { html, useState } from "../../lib/view.js";
import { Act, Delete } from "../../parts/actions.js";
import { Card } from "../../parts/frames.js";
import { Checkbox, TextField } from "../../parts/inputs.js";
import { hasBoxes, hasVerdicts, taskOf, taskWith } from "../../tasks/index.js";
import { ClassLines, readClassLines } from "./class-lines.js";
import { DetectorChoice } from "./detector.js";
import { forgetSteps } from "./steps.js";

export const Settings = ({ inbox }) => html`
  <${Card} title="Classes" about="${hasBoxes(inbox) ? "A description tells those who label what to draw a box around." : "A description helps where a name does not say what the class looks like."} Give a class another's name to merge them.">
    ${inbox.progress.classes.length > 0 && html`<ul class="entries">${inbox.progress.classes.map((one) => html`<${Class} key=${one.name} inbox=${inbox} ...${one} />`)}</ul>`}
    <${NewClasses} inbox=${inbox} />
  <//>
  <${General} inbox=${inbox} />
`;

/** `change` is given the classes as they are now, since other people may add some. */
const changeClasses = ({ id }, change) => inTurn(async () => updateInbox(id, change((await get(`inboxes/${id}`)).classes)));

function Class({ inbox, name, labelled }) {
  const described = Object.hasOwn(inbox.descriptions, name) ? inbox.descriptions[name] : "";
  const [typed, setTyped] = useState(name);
  const [words, setWords] = useState();
  const others = inbox.classes.filter((other) => other !== name);
  const meant = classMeant(typed, others);
  const merges = typed !== name && others.includes(meant);
  const isDescribed = words !== undefined && words !== described;
  async function save() {
    if (merges && !confirm(`Merge “${name}” into “${meant}”? This cannot be undone.`)) return;
    const renamed = typed === name ? name : meant;
    await changeClasses(inbox, () => ({ rename_classes: renamed === name ? {} : { [name]: renamed }, descriptions: isDescribed ? { [renamed]: words } : {} }));
    if (renamed !== name) forgetSteps(inbox);
  }
  const remove = () => changeClasses(inbox, (classes) => ({ classes: classes.filter((other) => other !== name) })).then(() => forgetSteps(inbox));
  return html`<li class="row class-row">
    <input aria-label="Name of ${name}" value=${typed} onInput=${(event) => setTyped(event.target.value)} />
    <input aria-label="Description of ${name}" placeholder="What it looks like" value=${words ?? described} onInput=${(event) => setWords(event.target.value)} />
    <div class="row">
      ${
        typed !== name || isDescribed
          ? html`<${Act} key="save" kind="primary" disabled=${!typed.trim()} does=${save}>${merges ? "Merge" : "Save"}<//>`
          : labelled
            ? html`<span class="muted">${labelled} labelled</span>`
            : html`<${Act} key="remove" kind="danger" does=${remove}>Remove<//>`
      }
    </div>
  </li>`;
}

function NewClasses({ inbox }) {
  const [text, setText] = useState("");
  async function add() {
    const { classes: added, descriptions } = readClassLines(text);
    await changeClasses(inbox, (classes) => ({ classes: [...new Set([...classes, ...added])], descriptions }));
    setText("");
  }
  return html`<${ClassLines} label="New classes" value=${text} onChange=${setText} />
    <div class="row"><${Act} disabled=${!text} does=${add}>Add classes<//></div>`;
}

function General({ inbox }) {
  const [change, setChange] = useState({});
  const shown = { ...inbox, ...change };
  const set = (fields) => setChange({ ...change, ...fields });
  async function save() {
    await inTurn(() => updateInbox(inbox.id, change));
    setChange({});
  }
  return html`<${Card} title="Settings">
    <${TextField} name="name" label="Name" value=${shown.name} onChange=${(name) => set({ name })} />
    ${
      !hasVerdicts(inbox) &&
      !hasBoxes(inbox) &&
      html`<${Checkbox} label="A photo may have several labels" value=${!taskOf(shown).hasOneLabel} onChange=${(isOn) => set({ task: taskWith({ hasOneLabel: !isOn }) })} />`
    }
    ${hasBoxes(inbox) && html`<${DetectorChoice} value=${shown.detector} onChange=${(id) => set({ detector: id || null })} />`}
    <${Checkbox} label="Anyone who labels may add a class" value=${!shown.fixed_classes} onChange=${(isOn) => set({ fixed_classes: !isOn })} />
    <div class="row between">
      <${Act} kind="primary" disabled=${!Object.keys(change).length || !shown.name} does=${save}>Save the settings<//>
      <${Delete} section="inboxes" id=${inbox.id} question="Delete this inbox with its photos and labels? Its dataset stays whole.">Delete the inbox<//>
    </div>
  <//>`;
}
