// Classes as a person types them: one on each line, with a description after a colon.
import { counted } from "../../lib/format.js";
import { html } from "../../lib/view.js";
import { TextField } from "../../parts/inputs.js";

export function readClassLines(text = "") {
  const pairs = text.split("\n").filter((line) => line.trim()).map((line) => line.trim().split(/:(?:\s+|$)(.*)/));
  return { classes: pairs.map(([name]) => name), descriptions: Object.fromEntries(pairs.filter(([, words]) => words)) };
}

export function ClassLines({ label, value, onChange }) {
  const { classes } = readClassLines(value);
  const count = classes.length ? `That is ${counted(classes.length, "class", "classes")}. ` : "";
  return html`<${TextField}
    name="classes descriptions"
    as="textarea"
    rows="5"
    placeholder=${"glass\ncardboard\nNG3: a dented can"}
    about="${count}Write one on each line. If a name does not say what the class looks like, describe it after a colon."
    ...${{ label, value, onChange }}
  />`;
}
